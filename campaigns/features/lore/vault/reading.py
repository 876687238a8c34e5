"""Parse a vault's notes. This is slow and needs no database, so it can run in another process."""

from msgspec import Struct

from campaigns.features.lore.text.hidden import check_hidden_limits, describe_hidden
from campaigns.features.lore.text.note import Note, read_note
from campaigns.features.lore.text.terms import BodyTerms, body_terms
from rules.refusal import Refusal

# A title may hold these characters, but a file's name may not. Their wide forms are used there instead.
UNSAFE, WIDE = '?:*"<>', "？：＊＂＜＞"


class ReadNote(Struct):
    note: Note
    terms: BodyTerms
    secrets: list[str]
    """A phrase for each part that players will not be shown."""


def read_notes(files: list[bytes]) -> list[ReadNote | str]:
    """For each file, return the note or what is wrong with it."""
    read: list[ReadNote | str] = []
    for data in files:
        try:
            note = read_note(data.decode("utf-8-sig"))
            check_hidden_limits(note.body)
            read.append(ReadNote(note, body_terms(note.body), describe_hidden(note.body)))
        except UnicodeDecodeError:
            read.append("It is not UTF-8 text. Save it as that, and import it again.")
        except Refusal as refusal:
            read.append(str(refusal))
    return read

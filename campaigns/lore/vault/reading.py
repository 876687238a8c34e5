"""The slow half of an import, which needs no database and so can be done in another process."""

from campaigns.lore.text.note import Note, read_note
from campaigns.lore.text.terms import BodyTerms, body_terms
from rules.refusal import Refusal

# What a title may hold and a file's name may not, and the wide forms that stand in for them there.
UNSAFE, WIDE = '?:*"<>', "？：＊＂＜＞"


def read_notes(files: list[bytes]) -> list[tuple[Note, BodyTerms] | str]:
    """For each, the note and its terms, or what is wrong with it."""
    read: list[tuple[Note, BodyTerms] | str] = []
    for data in files:
        try:
            note = read_note(data.decode("utf-8-sig"))
            read.append((note, body_terms(note.body)))
        except UnicodeDecodeError:
            read.append("It is not UTF-8 text. Save it as that, and import it again.")
        except Refusal as refusal:
            read.append(str(refusal))
    return read

"""A character as a person owns it, apart from any campaign."""

from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.refusal import Refusal
from rules.words import checked_name, checked_text, one_line

SheetT = TypeVar("SheetT", bound=Struct)

COLOURS = ("amber", "coral", "rose", "violet", "sky", "teal", "moss", "slate")
ICONS = (
    "sword", "shield", "wand-sparkles", "flame", "zap", "moon", "star", "heart", "eye", "feather", "key-round",
    "book-open", "music", "cat", "bird", "leaf", "anchor", "crown", "drama", "bot", "ghost", "bug", "axe", "skull",
)  # fmt: skip
CONCEPT_LENGTH = 120
NOTES_LENGTH = 20_000


class Character(Struct, Generic[SheetT], frozen=True, kw_only=True):
    name: str
    sheet: SheetT
    concept: str = ""
    colour: str = COLOURS[0]
    icon: str = ICONS[0]
    portrait: str = ""
    notes: str = ""


def checked_character(character: Character[SheetT]) -> Character[SheetT]:
    """Everything but the sheet, which is its game system's to check."""
    if character.colour not in COLOURS:
        raise Refusal(f"The colour must be one of {', '.join(COLOURS)}.")
    if character.icon not in ICONS:
        raise Refusal(f"The icon must be one of {', '.join(ICONS)}.")
    if character.portrait and not (character.portrait.isalnum() and len(character.portrait) <= 32):
        raise Refusal("That is not the id of an uploaded portrait.")
    return replace(
        character,
        name=checked_name(character.name),
        concept=checked_text(one_line(character.concept), "The description", CONCEPT_LENGTH),
        notes=checked_text(character.notes, "Notes", NOTES_LENGTH),
    )

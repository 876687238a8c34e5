"""Notes that two people may be editing at once."""

from rules.play.character import NOTES_LENGTH
from rules.words import checked_text


def rewritten(current: str, was: str | None, text: str) -> str:
    """Notes after an edit that began from `was`. If someone else wrote meanwhile, both versions are kept."""
    text = checked_text(text, "Notes", NOTES_LENGTH)
    if was is None or current in (was.replace("\r\n", "\n").strip(), text, ""):
        return text
    return checked_text(f"{current}\n\n{text}", "Both versions of these notes together", NOTES_LENGTH)

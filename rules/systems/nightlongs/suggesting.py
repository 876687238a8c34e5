"""An adventure's checks, in this game's terms."""

from rules.play.command import Command
from rules.play.setting import Approach, Difficulty
from rules.systems.nightlongs.checks import AskCheck
from rules.systems.nightlongs.skills import SKILLS
from rules.words import counted

_SKILLS: dict[Approach, str] = {
    "force": "athletics", "agility": "acrobatics", "endure": "endurance", "sneak": "stealth", "notice": "perception",
    "investigate": "investigation", "know": "knowledge", "survive": "survival", "tinker": "thievery",
    "persuade": "persuade", "deceive": "bluff", "intimidate": "intimidate", "perform": "perform",
}  # fmt: skip
_NEEDED: dict[Difficulty, int] = {"easy": 1, "ordinary": 1, "hard": 2}
"""One success is the game's ordinary check, and nothing is easier."""


def check(approach: Approach, difficulty: Difficulty) -> tuple[str, Command]:
    skill, needed = _SKILLS[approach], _NEEDED[difficulty]
    return f"{SKILLS[skill].name}, {counted(needed, 'success', 'successes')}", AskCheck(skill=skill, needed=needed)

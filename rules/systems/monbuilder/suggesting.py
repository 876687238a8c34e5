"""An adventure's checks, in this game's terms."""

from rules.play.command import Command
from rules.play.setting import Approach, Difficulty
from rules.systems.monbuilder.checks import AskCheck

_SKILLS: dict[Approach, str] = {"sneak": "stealth", "survive": "gathering", "tinker": "crafting"}
"""No skill covers the other approaches."""
_ADDED: dict[Difficulty, int] = {"easy": -2, "ordinary": 0, "hard": 2}


def check(approach: Approach, difficulty: Difficulty) -> tuple[str, Command]:
    skill, added = _SKILLS.get(approach, ""), _ADDED[difficulty]
    words = f"{skill.title() or 'Plain check'}, difficulty {added}".replace("-", "−")
    return words, AskCheck(skill=skill, difficulty=added)

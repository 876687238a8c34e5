"""An adventure's checks, in this game's terms."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from rules.play.setting import Approach, Difficulty
from rules.systems.nightlongs.checks import AskCheck
from rules.systems.nightlongs.pool import check_odds, skill_pool, successes_in_words
from rules.systems.nightlongs.sheet import Sheet
from rules.systems.nightlongs.skills import SKILLS

_SKILLS: dict[Approach, tuple[str, ...]] = {
    "force": ("athletics", "endurance", "attack", "survival", "thievery"),
    "agility": ("acrobatics", "athletics", "defense", "perception", "survival"),
    "endure": ("endurance", "athletics", "survival", "medicine", "bluff"),
    "sneak": ("stealth", "thievery", "acrobatics", "bluff", "survival"),
    "notice": ("perception", "investigation", "survival", "stealth"),
    "investigate": ("investigation", "perception", "knowledge", "persuade", "endurance"),
    "know": ("knowledge", "investigation", "linguistics", "perception", "persuade", "endurance"),
    "survive": ("survival", "perception", "endurance", "athletics", "knowledge"),
    "tinker": ("thievery", "knowledge", "investigation", "perception", "athletics"),
    "persuade": ("persuade", "bluff", "perform", "intimidate", "knowledge", "endurance"),
    "deceive": ("bluff", "perform", "gambling", "persuade", "stealth", "linguistics"),
    "intimidate": ("intimidate", "bluff", "athletics", "attack", "knowledge"),
    "perform": ("perform", "acrobatics", "bluff", "persuade", "athletics", "knowledge"),
}
"""The best fit first. Each has a skill of every attribute, and every legal character can try one attribute's."""
_NEEDED: dict[Difficulty, int] = {"easy": 1, "ordinary": 1, "hard": 2}
"""One success is the game's ordinary check, and nothing is easier."""
_FAIR: dict[Difficulty, float] = {"easy": 0.5, "ordinary": 0.33, "hard": 0.25}
"""With less than this chance that anyone passes, another skill is looked for."""


@lru_cache(maxsize=1024)
def chance(sheet: Sheet, skill: str, needed: int) -> float:
    """With no hero dice, in their best specialisation."""
    pools = (skill_pool(sheet, skill, each.subject) for each in sheet.trainings(skill))
    odds = (check_odds(pool.rank, pool.score) for pool in pools)
    return float(max(sum(share for successes, share in each.items() if successes >= needed) for each in odds))


def _suggestion(skill: str, needed: int) -> tuple[str, AskCheck]:
    return f"{SKILLS[skill].name}, {successes_in_words(needed)}", AskCheck(skill=skill, needed=needed)


def check(approach: Approach, difficulty: Difficulty) -> tuple[str, AskCheck]:
    return _suggestion(_SKILLS[approach][0], _NEEDED[difficulty])


def check_for(approach: Approach, difficulty: Difficulty, party: Sequence[Sheet]) -> tuple[str, AskCheck]:
    """The nearest skill that gives the party a fair chance, or else its best.

    Two successes are beyond anyone with one die, so a hard check comes down to one before its skill is given up.
    """
    chances = {}
    for skill in _SKILLS[approach]:
        for needed in range(_NEEDED[difficulty], 0, -1):
            chances[skill, needed] = 1 - prod(1 - chance(sheet, skill, needed) for sheet in party)
            if chances[skill, needed] >= _FAIR[difficulty]:
                return _suggestion(skill, needed)
    return _suggestion(*max(chances, key=chances.__getitem__))

"""What happened in a night, read from its lines."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from campaigns.recaps.night import ANYONE, Night
from campaigns.table.entry import secret_rolls
from campaigns.table.sight import Viewer, lines_for
from rules.play.lines import Line

_ANY_GM = Viewer("", "gm")
# A fight's first and last lines are of one kind, and differ only in their words.
_FIGHT_IS_OVER = "The fight is over"


@dataclass
class Battle:
    scene: str
    rounds: int = 0
    fighters: list[str] = field(default_factory=list)
    fallen: list[str] = field(default_factory=list)


@dataclass
class Story:
    scenes: list[str] = field(default_factory=list)
    clues: list[str] = field(default_factory=list)
    fights: list[Battle] = field(default_factory=list)
    ending: str = ""


def _add_once(items: list[str], item: str) -> None:
    if item not in items:
        items.append(item)


def story_of(night: Night) -> Story:
    story = Story()
    fight: Battle | None = None
    for line in (line for each in night.entries for line in lines_for(ANYONE, each.entry)):
        if line.kind == "scene" and story.scenes[-1:] != [line.text]:
            story.scenes.append(line.text)
        elif line.kind == "clue":
            _add_once(story.clues, line.text)
        elif line.kind == "ending":
            story.ending = line.text
        elif line.kind == "fight" and line.text.startswith(_FIGHT_IS_OVER):
            fight = None
        elif line.kind == "fight" or (line.kind == "round" and fight is None):
            fight = Battle(story.scenes[-1] if story.scenes else "")
            story.fights.append(fight)
        if fight:
            _follow(fight, line)
    return story


def _follow(fight: Battle, line: Line) -> None:
    if line.kind == "round":
        # Read rather than counted, as the GM can step back into a round and have it announced again.
        fight.rounds = int(line.text.split()[-1])
    elif line.speaker and line.kind in ("initiative", "turn", "down"):
        _add_once(fight.fighters, line.speaker.name)
        if line.kind == "down":
            _add_once(fight.fallen, line.speaker.name)


def behind_the_screen(night: Night) -> Iterator[str]:
    """Rolls and events of which the players were told no version."""
    for each in night.entries:
        told = {line.kind for line in lines_for(ANYONE, each.entry)}
        rolls = [] if "revealed" in each.marks else secret_rolls(each.entry)
        for line in lines_for(_ANY_GM, each.entry):
            is_notable = line in rolls or line.kind in ("scene", "clue", "down")
            if is_notable and line.kind not in (*told, "whisper", "initiative"):
                yield line.text

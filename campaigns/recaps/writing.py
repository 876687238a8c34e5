"""A night as Markdown. All but its one secret block is made from lines that every player may see."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from campaigns.lore.text import charts
from campaigns.lore.text.hidden import open_text
from campaigns.recaps.luck import Fall, falls_in, fortunes
from campaigns.recaps.night import LONGEST_NIGHT, Night
from campaigns.recaps.story import Battle, Story, behind_the_screen, story_of
from rules.dice.chances import percent
from rules.words import counted, listed, one_line

MOST_LISTED = 40
MOST_NAMED = 8
LONGEST_QUOTE = 300
LONGEST_PASSAGE = 1000

FIGHTS, DICE = "## Fights", "## The dice"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~]|(?<=%)%|&(?=\w+;)")


def _quoted(text: str, most: int = LONGEST_QUOTE) -> str:
    """Players write some of these words, and a link on the GM's page could reach the GM's pictures."""
    text = one_line(text)
    return _MARKUP.sub(r"\\\g<0>", text if len(text) <= most else f"{text[:most].rstrip()}…")


def _list(items: Iterable[str], bullet: str = "-") -> str:
    every = list(items)
    shown = every[:MOST_LISTED] + [f"And {len(every) - MOST_LISTED:,} more."] * (len(every) > MOST_LISTED)
    return "\n".join(f"{bullet.format(number)} {item}" for number, item in enumerate(shown, 1))


def _names(names: Sequence[str]) -> str:
    others = [counted(len(names) - MOST_NAMED, "other")] if names[MOST_NAMED:] else []
    return listed([*map(_quoted, names[:MOST_NAMED]), *others])


def _summary(night: Night, story: Story) -> str:
    hours, minutes = divmod(round((night.entries[-1].entry.at - night.entries[0].entry.at) / 60), 60)
    counts = {"scene": len(story.scenes), "clue": len(story.clues), "fight": len(story.fights)}
    things = [counted(number, thing) for thing, number in counts.items() if number]
    # Without a start, the entries may span weeks.
    time = [counted(number, unit) for number, unit in ((hours, "hour"), (minutes, "minute")) if number and night.title]
    cut = f" Only the last {LONGEST_NIGHT:,} entries of the log are told." * night.is_cut_short
    what = f"A night of {listed(things)}" if things else "A quiet night"
    return f"{what}{', in ' * bool(time)}{' '.join(time)}.{cut}"


def _fight(fight: Battle) -> str:
    scene = f"**{_quoted(fight.scene)}:** " if fight.scene else ""
    who = f"{_names(fight.fighters)} fought" if fight.fighters else "There was a fight"
    length = f" for {counted(fight.rounds, 'round')}" if fight.rounds else ""
    return f"{scene}{who}{length}. {_names(fight.fallen) if fight.fallen else 'Nobody'} went down."


def _roll(heading: str, fall: Fall, names: Mapping[str, str]) -> str:
    how = f"better than {percent(fall.luck)}" if fall.luck > 0.5 else f"worse than {percent(1 - fall.luck)}"
    what = f"{_quoted(names[fall.seat])}’s {_quoted(fall.throw.label, 60)} ({_quoted(fall.throw.result)})"
    # A typed roll's line would only say the same again.
    moment = f" *{_quoted(fall.line.text)}*" if fall.throw.seat or fall.line.kind != "roll" else ""
    return f"**{heading}:** {what}, {how} of such rolls.{moment}"


def _dice(falls: Sequence[Fall], names: Mapping[str, str]) -> Iterator[str]:
    yield DICE
    best, worst = max(falls, key=lambda each: each.luck), min(falls, key=lambda each: each.luck)
    extremes = [("Best roll", best)] * (best.luck > 0.5) + [("Worst roll", worst)] * (worst.luck < 0.5)
    yield _list(_roll(heading, fall, names) for heading, fall in extremes)
    yield "### Luck"
    yield "How each player’s dice fell against the exact odds. 50% is par, whatever the character’s skill."
    yield charts.as_text(
        [
            charts.Bar(
                # Secrets and comments are found inside a code block too, where nothing can be escaped.
                names[each.seat].replace("%", "％").replace("[!", "[ !"),
                round(each.luck * 100),
                f"{each.verdict}, {counted(each.rolls, 'roll')}",
            )
            for each in fortunes(falls)
        ]
    )


def _paragraphs(night: Night, players: Mapping[str, str]) -> Iterator[str]:
    story = story_of(night)
    yield _summary(night, story)
    if story.scenes or story.ending:
        yield from ("## What happened", _list(map(_quoted, story.scenes), "{}."))
        yield from (_quoted(paragraph, 4 * LONGEST_PASSAGE) for paragraph in story.ending.split("\n\n"))
    if story.clues:
        yield from ("## Clues found", _list(_quoted(clue, LONGEST_PASSAGE) for clue in story.clues))
    if story.fights:
        yield from (FIGHTS, _list(map(_fight, story.fights)))
    if falls := falls_in(night, players):
        yield from _dice(falls, players)
    if secrets := _list(map(_quoted, behind_the_screen(night)), "> -"):
        yield f"> [!secret] Behind the screen\n{secrets}"


def recap_of(night: Night, players: Mapping[str, str]) -> str:
    """`players` has each one's name, by seat."""
    return "\n\n".join(filter(None, _paragraphs(night, players)))


def previously(recap: str) -> str:
    """The story as the GM left it, without its secrets or its statistics."""
    return re.split(rf"^(?:{FIGHTS}|{DICE})$", open_text(recap), maxsplit=1, flags=re.MULTILINE)[0]

"""The chat box: talk, whispers, emotes and typed rolls."""

import re

from campaigns.table.draft import Draft
from campaigns.table.state import Seat
from rules.dice.notation import Formula, is_bare_formula, parse
from rules.dice.roller import Rolled, roll
from rules.play.command import Command
from rules.play.lines import Audience, Line, Shown, Tone
from rules.refusal import Refusal
from rules.words import checked_text, folded

MESSAGE_LENGTH = 4000
MOST_ROLLS = 20
ROLL_WORDS: dict[str, Shown | None] = {
    **dict.fromkeys(("/r", "/roll", "!r", "!roll")),
    "/pr": "all",
    **dict.fromkeys(("/gr", "/gmr", "/gmroll"), "gm"),
    **dict.fromkeys(("/br", "/broll", "/blindroll"), "blind"),
}
_COMMANDS_IN_BRIEF = "Use /r to roll, /gr to roll for you and the GM, /w to whisper, or /me to act."
_FIRST_WORD = re.compile(r"([/!][^\W\d]+)\s*(.*)", re.DOTALL)
_REPEAT = re.compile(r"(\d{1,4})\s+(.+)", re.DOTALL)
_INLINE = re.compile(r"\[\[(?:/r\s)?((?:[^\[\]]|\[[^\[\]]*\])+)\]\]")
_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”](.*)", re.DOTALL)


def _split(text: str) -> tuple[str, str]:
    match = _FIRST_WORD.fullmatch(text)
    return (match[1].lower(), match[2]) if match else ("", text)


def _plain_roll(text: str) -> str | None:
    """The formula of "2d6", or of "roll 2d6", which is what the empty box suggests."""
    formula = text[5:].lstrip() if text[:5].lower() == "roll " else text
    return formula if is_bare_formula(formula) else None


def formula_in(text: str) -> str | None:
    """The formula that a message would roll, if it is a roll."""
    word, rest = _split(text)
    if word in ROLL_WORDS:
        return rest or None
    if word == "/rr":
        return repeat[2] if (repeat := _REPEAT.fullmatch(rest)) else None
    return _plain_roll(text)


class Say(Command, frozen=True, tag="say"):
    allowed = "anyone"

    text: str
    shown: Shown = "all"
    """Who sees a roll, unless its slash command says."""

    def apply(self, play: Draft) -> None:
        text = checked_text(self.text, "A message", MESSAGE_LENGTH)
        if not text:
            raise Refusal("Type something to say or roll.")
        word, rest = _split(text)
        if word in ROLL_WORDS:
            _roll(play, rest, ROLL_WORDS[word] or self.shown)
        elif word == "/rr":
            _repeat(play, rest, self.shown)
        elif word in ("/w", "/whisper"):
            _whisper(play, rest)
        elif word == "/me":
            _talk(play, "emote", "{actor} {text}", rest, self.shown)
        elif text.startswith("/"):
            # A mistyped whisper or secret roll must not go out as talk.
            raise Refusal(f"There is no command {text.split()[0][:20]}. {_COMMANDS_IN_BRIEF}")
        elif formula := _plain_roll(text):
            _roll(play, formula, self.shown)
        else:
            _talk(play, "say", "{text}", text, self.shown)


def _rolled(play: Draft, formula: Formula) -> Rolled:
    if "@" not in formula.source:
        return roll(formula, play.dice)
    values = play.state().values_for(play.actor.seat)
    if not values:
        raise Refusal("@ reads a number from your character’s sheet, and you have no character here.")
    return roll(formula, play.dice, values)


def _roll(play: Draft, text: str, shown: Shown, times: int = 1) -> None:
    if not text:
        raise Refusal("Say what to roll, such as /r 2d6+1.")
    formula = parse(text)
    rolls = [_rolled(play, formula) for _ in range(times)]
    tone: Tone = "" if times > 1 or rolls[0].passed is None else "good" if rolls[0].passed else "bad"
    play.tell(
        "roll",
        "{actor} rolls {formula}{label}: {results}",
        formula=formula.source,
        label=f" ({formula.label})" if formula.label else "",
        results="; ".join(each.throw.result for each in rolls),
        throws=tuple(each.throw for each in rolls),
        tone=tone,
        shown=shown,
    )


def _repeat(play: Draft, text: str, shown: Shown) -> None:
    match = _REPEAT.fullmatch(text)
    if not match or not 1 <= int(match[1]) <= MOST_ROLLS:
        raise Refusal(f"/rr takes a count from 1 to {MOST_ROLLS} and a formula, such as /rr 6 4d6kh3.")
    _roll(play, match[2], shown, int(match[1]))


def _with_inline_rolls(play: Draft, text: str) -> tuple[str, list[Rolled]]:
    rolls: list[Rolled] = []

    def result(match: re.Match[str]) -> str:
        # Brackets around words with no digit in them are not meant as a roll.
        if not re.search(r"\d|d[%F]", match[1]):
            return match[0]
        if len(rolls) == MOST_ROLLS:
            raise Refusal(f"A message can hold {MOST_ROLLS} rolls at most.")
        rolls.append(_rolled(play, parse(match[1])))
        return rolls[-1].throw.result

    return _INLINE.sub(result, text), rolls


def _talk(play: Draft, kind: str, template: str, text: str, shown: Shown) -> None:
    if not text:
        raise Refusal("Say what you do, such as /me draws a sword.")
    text, rolls = _with_inline_rolls(play, text)
    play.tell(kind, template, text=text, throws=tuple(each.throw for each in rolls), shown=shown if rolls else "all")


def _whisper(play: Draft, text: str) -> None:
    listener, message = _addressee(play, text)
    if not message:
        raise Refusal("A whisper needs a message after the name.")
    message, rolls = _with_inline_rolls(play, message)
    audience = Audience(
        gms=listener is None,
        seats=(play.actor.seat, listener.id) if listener else (play.actor.seat,),
        note=f"Only {play.actor.speaker.name} and {listener.name if listener else 'the GM'} see this",
    )
    play.lines.append(Line("whisper", message, audience, play.actor.speaker, tuple(each.throw for each in rolls)))


def _addressee(play: Draft, text: str) -> tuple[Seat | None, str]:
    """The seat named at the start of the text (None for the GMs), and the rest of the text."""
    if quoted := _QUOTED.fullmatch(text):
        splits = [(quoted[1], quoted[2])]
    else:
        splits = [(text[: word.end()], text[word.end() :]) for word in re.finditer(r"\S+", text[:100])]
    names: dict[str, Seat | None] = {folded(seat.name): seat for seat in play.seats.values()}
    names["gm"] = None
    found = [
        (names[name], rest.strip())
        for start, rest in splits
        if (name := folded(start)) in names or (name := name.rstrip(",:")) in names
    ]
    if len(found) > 1:
        raise Refusal(f'That could mean two people. Put the name in quotes: /w "{splits[0][0]}" …')
    if not found:
        people = ", ".join(seat.name for seat in play.seats.values() if seat.role != "gm")
        raise Refusal(f"Start a whisper with someone’s name: gm{', ' if people else ''}{people}.")
    return found[0]

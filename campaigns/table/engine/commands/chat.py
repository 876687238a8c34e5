"""The chat box: talk, whispers, emotes and typed rolls."""

import re
from difflib import get_close_matches

from campaigns.table.engine.commands.whispering import addressee
from campaigns.table.engine.draft import Draft
from rules.dice.notation import Formula, is_bare_formula, parse
from rules.dice.roller import Rolled, roll
from rules.play.command import Command
from rules.play.lines import Audience, Line, Shown, Tone
from rules.refusal import Refusal
from rules.words import checked_text

MESSAGE_LENGTH = 4000
MOST_ROLLS = 20
ROLL_WORDS: dict[str, Shown | None] = {
    **dict.fromkeys(("/r", "/roll")),
    "/pr": "all",
    **dict.fromkeys(("/gr", "/gmr", "/gmroll"), "gm"),
    **dict.fromkeys(("/br", "/broll", "/blindroll"), "blind"),
}
_COMMANDS_IN_BRIEF = "Use /r to roll, /gr to roll for you and the GM, /w to whisper, or /me to act."
_OTHER_WORDS = ("/rr", "/w", "/whisper", "/me")
# Other programs start commands with these, and a slash is easily mistyped as a backslash.
_FIRST_WORD = re.compile(r"([/\\!.／＼！])([^\W\d]+)\s*(.*)", re.DOTALL)
_DICE = re.compile(r"(?<![^\W\d])[dw](\d|%)|\ddf\b", re.IGNORECASE)
_REPEAT = re.compile(r"(\d{1,4})\s+(.+)", re.DOTALL)
_INLINE = re.compile(r"\[\[(?:/r\s)?((?:[^\[\]]|\[[^\[\]]*\])+)\]\]")


def _split(text: str) -> tuple[str, str]:
    """Give a message's command, spelled with a slash, and the rest. It has none if it only looks as if it might."""
    match = _FIRST_WORD.fullmatch(text)
    if match is None:
        return "", text
    word = "/" + match[2].lower()
    is_meant = match[1] in "/／" or get_close_matches(word, [*ROLL_WORDS, *_OTHER_WORDS], cutoff=0.8)
    return (word, match[3]) if is_meant else ("", text)


def _after_roll(text: str) -> str:
    return text[5:].lstrip() if text[:5].lower() == "roll " else text


def _plain_roll(text: str) -> str | None:
    """Give the formula in "2d6" or "roll 2d6". The empty chat box suggests the second."""
    formula = _after_roll(text)
    return formula if is_bare_formula(formula) else None


def formula_in(text: str) -> str | None:
    """Give the formula that a message would roll, if it is a roll."""
    word, rest = _split(text)
    if word in ROLL_WORDS:
        return rest or None
    if word == "/rr":
        return repeat[2] if (repeat := _REPEAT.fullmatch(rest)) else None
    return _plain_roll(text)


class Say(Command, frozen=True, tag="say"):
    allowed = "anyone"

    text: str
    shown: Shown | None = None
    """Who sees a roll, unless its slash command says. By default, whoever the seat has chosen."""

    def apply(self, play: Draft) -> None:
        text = checked_text(self.text, "A message", MESSAGE_LENGTH)
        if not text:
            raise Refusal("Type something to say or roll.")
        word, rest = _split(text)
        shown = self.shown or play.seat(play.actor.seat).shown
        if word in ROLL_WORDS:
            _roll(play, rest, ROLL_WORDS[word] or shown)
        elif word == "/rr":
            _repeat(play, rest, shown)
        elif word in ("/w", "/whisper"):
            _whisper(play, rest)
        elif word == "/me":
            _talk(play, "emote", "{actor} {text}", rest, shown)
        elif word or text.startswith("/"):
            # A mistyped whisper or secret roll must not go out as talk.
            raise Refusal(f"There is no command {text.split()[0][:20]}. {_COMMANDS_IN_BRIEF}")
        elif formula := _plain_roll(text):
            _roll(play, formula, shown)
        elif shown != "all" and _DICE.search(_INLINE.sub("", text)) and text[0] not in '"“':
            _roll(play, _secret_formula(text), shown)
        else:
            _talk(play, "say", "{text}", text, shown)


class ChooseWhoSees(Command, frozen=True, tag="choose_who_sees"):
    allowed = "anyone"
    undoable = False

    shown: Shown

    def apply(self, play: Draft) -> None:
        play.put_seat(play.seat(play.actor.seat), shown=self.shown)


def _secret_formula(text: str) -> str:
    """Read a message with dice in it as a roll. Its sender rolls in secret, so it must not go out as talk."""
    formula = _after_roll(text)
    if not _DICE.search(formula.split()[0]):
        raise Refusal(
            "Your rolls are secret, and that has dice in it. To roll, put the dice first, as in 1d20 sneak. "
            "To say it to everyone, put it in quotes."
        )
    return formula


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
    listener, message = addressee(play, text)
    if not message:
        raise Refusal("A whisper needs a message after the name.")
    message, rolls = _with_inline_rolls(play, message)
    audience = Audience(
        gms=listener is None,
        seats=(play.actor.seat, listener.id) if listener else (play.actor.seat,),
        note=f"Only {play.actor.speaker.name} and {listener.name if listener else 'the GM'} see this",
    )
    play.lines.append(Line("whisper", message, audience, play.actor.speaker, tuple(each.throw for each in rolls)))

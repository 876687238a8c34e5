"""A seat's own roll buttons."""

from campaigns.table.engine.commands.chat import formula_in
from campaigns.table.engine.draft import Draft
from campaigns.table.engine.seat import SavedRoll
from rules.dice.notation import parse
from rules.play.command import Command
from rules.refusal import Refusal
from rules.words import checked_text, folded, one_line

MOST_SAVED = 20


class SaveRoll(Command, frozen=True, tag="save_roll"):
    allowed = "anyone"
    undoable = False

    text: str
    """This is the roll as typed in the chat box. Its label names the button, and its slash command is kept."""

    def apply(self, play: Draft) -> None:
        text = one_line(checked_text(self.text, "A saved roll", 600))
        typed = formula_in(text)
        if typed is None:
            raise Refusal("Put a roll in the box first, such as 1d20+5 # Sneak. The words after # name its button.")
        formula = parse(typed)
        saved, seat = SavedRoll(formula.label or formula.source, text, formula.source), play.seat(play.actor.seat)
        others = tuple(each for each in seat.saved if folded(each.name) != folded(saved.name))
        if len(others) >= MOST_SAVED:
            raise Refusal(f"You can save {MOST_SAVED} rolls. Remove one first.")
        play.put_seat(seat, saved=(*others, saved))


class ForgetRoll(Command, frozen=True, tag="forget_roll"):
    allowed = "anyone"
    undoable = False

    name: str

    def apply(self, play: Draft) -> None:
        seat = play.seat(play.actor.seat)
        play.put_seat(seat, saved=tuple(each for each in seat.saved if each.name != self.name))


COMMANDS = (SaveRoll, ForgetRoll)

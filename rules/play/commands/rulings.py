"""Commands that give the GM the last word: numbers, conditions, days and options."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from rules.play import conditions, turns
from rules.play.command import Command, Id
from rules.play.facts import NO_FACTS, health_set
from rules.play.game import Prompt
from rules.play.play import AnyPlay
from rules.refusal import Refusal
from rules.words import checked_name, counted, folded

LARGEST_NUMBER = 9999
MOST_CONDITIONS = 20


class SetNumber(Command, frozen=True, tag="set_number"):
    member: Id
    number: Id
    """Either health, max_health, or the key of one of the system's counters."""
    to: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)] | None = None
    by: Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)] | None = None

    def apply(self, play: AnyPlay) -> None:
        member = play.member(self.member)
        numbers = {"health": ("health", member.health), "max_health": ("full health", member.max_health)}
        for counter in play.system.counters(member, play.game.options):
            numbers[counter.key] = (counter.label.lower(), counter.value)
        if self.number not in numbers:
            raise Refusal(f"{member.name} has no number called {self.number}.")
        if (self.to is None) == (self.by is None):
            raise Refusal("Give either a number to set it to, or one to change it by.")
        label, old = numbers[self.number]
        least = 1 if self.number == "max_health" else 0
        most = member.max_health if self.number == "health" else LARGEST_NUMBER
        new = max(least, min(old + (self.by or 0), most)) if self.to is None else self.to
        if not least <= new <= most or (new == old and self.by):
            raise Refusal(f"{member.name}’s {label} must be from {least} to {most}.")
        if new == old:
            return

        template = "{actor} changes {who}’s {label} from {old} to {new}."
        facts = health_set(old, new) if self.number == "health" else NO_FACTS
        play.tell(
            "override", template, who=member, label=label, old=old, new=new, shown=member.numbers_shown, facts=facts
        )
        if self.number == "health":
            play.set_health(member.id, new)
        elif self.number == "max_health":
            play.update(member.id, max_health=new, health=new if member.health == old else min(member.health, new))
        else:
            play.update(member.id, status=play.system.with_counter(member.status, self.number, new))


def put_condition(play: AnyPlay, member_id: str, name: str, rounds: int = 0, *, disabling: bool = False) -> None:
    member = play.game.cast[member_id]
    others = tuple(each for each in member.conditions if folded(each.name) != folded(name))
    if sum(not each.over for each in others) >= MOST_CONDITIONS:
        raise Refusal(f"A character can have {MOST_CONDITIONS} conditions at most.")
    condition = replace(conditions.lasting(name, rounds, play.game.fight), disabling=disabling)
    play.update(member.id, conditions=(*others, condition))
    span = f" for {counted(rounds, 'round')}" if rounds else ""
    play.tell("condition", "{who} is {name}{span}.", who=member, name=name, span=span)
    play.settle(member.id)


class AddCondition(Command, frozen=True, tag="add_condition"):
    member: Id
    name: str
    rounds: Annotated[int, Meta(ge=0, le=99)] = 0
    """How many rounds it lasts. With 0, it lasts until it is removed."""

    def apply(self, play: AnyPlay) -> None:
        member, name = play.member(self.member), checked_name(self.name, "A condition")
        put_condition(play, member.id, name, self.rounds, disabling=folded(name) in play.system.disabling_conditions)


class RemoveCondition(Command, frozen=True, tag="remove_condition"):
    member: Id
    name: Annotated[str, Meta(max_length=200)]

    def apply(self, play: AnyPlay) -> None:
        member = play.member(self.member)
        kept = tuple(each for each in member.conditions if folded(each.name) != folded(self.name))
        if kept == member.conditions:
            raise Refusal(f"{member.name} is not {self.name}.")
        play.tell(
            "condition",
            "{who} is no longer {name}.",
            who=play.update(member.id, conditions=kept),
            name=self.name,
        )
        play.settle(member.id)


class DismissPrompt(Command, frozen=True, tag="dismiss_prompt"):
    prompt: Id

    def apply(self, play: AnyPlay) -> None:
        prompt = play.answer(self.prompt, Prompt)
        if not prompt.dismissable:
            raise Refusal("That needs an answer.")
        member = play.game.cast[prompt.member]
        play.tell(
            "override", "{actor} lets {who}’s roll go.", who=member, shown="gm" if prompt.for_player() else "blind"
        )
        turns.start_when_ready(play)


class NextDay(Command, frozen=True, tag="next_day"):
    day: int
    """The day that is ending."""

    def apply(self, play: AnyPlay) -> None:
        if self.day != play.game.day:
            raise Refusal(f"It is already day {play.game.day}.")
        if play.game.fight:
            raise Refusal("End the fight before starting a new day.")
        play.change(day=self.day + 1)
        play.tell("day", "Day {day} dawns.", day=play.game.day)
        play.system.day_dawned(play)


class SetOptions(Command, frozen=True, tag="set_options"):
    options: dict[str, Any]

    def apply(self, play: AnyPlay) -> None:
        known = msgspec.to_builtins(play.game.options)
        if unknown := self.options.keys() - known.keys():
            raise Refusal(f"This game has no option called {min(unknown)[:40]}.")
        try:
            options = msgspec.convert(known | self.options, play.system.options_type, strict=False)
        except msgspec.ValidationError as error:
            raise Refusal(f"Those options do not fit this game: {error}.") from error
        before = play.game.options
        if options != before:
            play.change(options=options)
            play.system.options_written(play, before)
            play.tell("options", "{actor} changes the game’s options.")


COMMANDS = (SetNumber, AddCondition, RemoveCondition, DismissPrompt, NextDay, SetOptions)

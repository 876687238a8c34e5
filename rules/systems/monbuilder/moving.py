"""Moving, hiding, riding and falling. The table says where everyone is; these say how far they get."""

from typing import Literal

from rules.play.command import Command, Id
from rules.refusal import Refusal
from rules.systems.monbuilder import distances
from rules.systems.monbuilder.attacks import hurt
from rules.systems.monbuilder.distances import Pace
from rules.systems.monbuilder.marks import HIDING, mark, marks_of
from rules.systems.monbuilder.profile import profile
from rules.systems.monbuilder.sheet import Travel, Vehicle, Words
from rules.systems.monbuilder.status import Deed, Fighter, MonPlay
from rules.systems.monbuilder.turn import Action, Spaces, body_now, is_secret, spend
from rules.words import counted, folded

PACES: dict[Pace, tuple[str, str, Deed]] = {
    "walk": ("Walk", "walks", "walk"),
    "run": ("Run", "runs", "run"),
    "crawl": ("Crawl", "crawls", "crawl"),
    "climb": ("Climb", "climbs", "crawl"),
    "jump_up": ("Jump up", "jumps up", "move"),
    "jump_across": ("Jump across", "jumps across", "move"),
}
"""Each with its name, its verb, and what it counts as in a turn."""
_TRAVELS = {"fly": "flies", "swim": "swims", "dig": "digs"}
_MANNERS = {"walk": "", "run": " flat out", "crawl": " slowly"}


class Move(Action, frozen=True, kw_only=True, tag="move"):
    pace: Pace = "walk"
    travel: Travel = ""
    distance: Spaces | None = None

    def act(self, play: MonPlay, me: Fighter) -> None:
        body, (name, verb, deed) = body_now(play, me.id), PACES[self.pace]
        if self.travel and self.travel not in body.travel:
            raise Refusal(f"{me.name} needs an augment or a vehicle to {self.travel}.")
        if self.pace in _MANNERS and (self.travel or body.mount):
            verb = _TRAVELS.get(self.travel, "rides") + _MANNERS[self.pace]
        most = body.allowance(self.pace)
        if not most:
            raise Refusal(f"{me.name} is too small to jump up a whole space.")
        if not distances.within(most, self.distance):
            raise Refusal(f"{me.name} can {name.lower()} {counted(most, 'space')} at most, not {self.distance}.")
        spend(play, me.id, deed)
        far = "" if is_secret(me) else f" as far as {counted(most, 'space')}"
        if self.distance is not None:
            far = f" {counted(self.distance, 'space')}"
        play.tell("move", "{who} {verb}{far}.", who=me, verb=verb, far=far)


class Hide(Action, frozen=True, tag="hide"):
    def act(self, play: MonPlay, me: Fighter) -> None:
        if HIDING in marks_of(me):
            raise Refusal(f"{me.name} is already hiding.")
        spend(play, me.id, "hide")
        mark(play, me.id, HIDING)
        play.tell("move", "{who} hides.", who=me)


def _vehicle(member: Fighter, name: str) -> str:
    for vehicle in member.sheet.every(Vehicle):
        if folded(vehicle.label) == folded(name):
            return vehicle.label
    raise Refusal(f"{member.name} has no vehicle called {name[:40]}.")


class Ride(Action, frozen=True, kw_only=True, tag="ride"):
    vehicle: Words = ""
    """Empty gets off."""

    def act(self, play: MonPlay, me: Fighter) -> None:
        vehicle = self.vehicle and _vehicle(me, self.vehicle)
        if vehicle == me.status.riding:
            raise Refusal(f"{me.name} is already {'riding' if vehicle else 'on foot'}.")
        if reason := dict(me.status.grounded).get(vehicle):
            raise Refusal(f"{vehicle} is {reason}, until the GM says otherwise.")
        spend(play, me.id, "move")
        play.update_status(me.id, riding=vehicle)
        template = "{who} mounts {vehicle}." if vehicle else "{who} dismounts."
        play.tell("move", template, who=me, vehicle="up" if is_secret(me) else vehicle)


class SetVehicle(Command, frozen=True, tag="set_vehicle"):
    member: Id
    vehicle: Words
    state: Literal["ready", "absent", "disabled"]

    def apply(self, play: MonPlay) -> None:
        owner = play.member(self.member)
        vehicle = _vehicle(owner, self.vehicle)
        grounded = tuple(each for each in owner.status.grounded if each[0] != vehicle)
        if self.state != "ready":
            grounded += ((vehicle, self.state),)
            if owner.status.riding == vehicle:
                play.update_status(owner.id, riding="")
        play.update_status(owner.id, grounded=grounded)
        template = "{who}’s {vehicle} is {state}."
        play.tell("cast", template, who=owner, vehicle=vehicle, state=self.state, shown=owner.numbers_shown)


class Fall(Command, frozen=True, tag="fall"):
    allowed = "players"

    member: Id
    distance: Spaces

    def apply(self, play: MonPlay) -> None:
        member = play.controlled(self.member)
        damage = distances.fall_damage(self.distance, profile(member.sheet).size)
        harm = ", unharmed" if not damage else ", and is hurt" if is_secret(member) else f": {damage} damage"
        far = counted(self.distance, "space")
        play.tell("fall", "{who} falls {far}{harm}.", who=member, far=far, harm=harm, tone="bad" if damage else "")
        hurt(play, member.id, damage)

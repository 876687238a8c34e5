"""Grapples, and the wrestling bouts that win a fight without damage."""

from rules.dice.throw import Throw
from rules.play.command import Command, Id
from rules.play.facts import tried
from rules.play.game import Prompt
from rules.play.luck import credited_by_sum
from rules.refusal import Refusal
from rules.systems.monbuilder import holds
from rules.systems.monbuilder.body import Body
from rules.systems.monbuilder.distances import ARMS_REACH
from rules.systems.monbuilder.falling import drop
from rules.systems.monbuilder.marks import UNCONSCIOUS, mark, marks_of
from rules.systems.monbuilder.profile import profile
from rules.systems.monbuilder.rolls import SIDES, chance_to_win, contest_needs, d10_throw, wins_contest
from rules.systems.monbuilder.status import Fighter, MonPlay, Stage
from rules.systems.monbuilder.turn import Action, Aimed, has_turn, is_secret, spend, standing_opponent


def _strength(member: Fighter) -> int:
    return profile(member.sheet).strength


def _contest(play: MonPlay, label: str, own: int, other: int, roller: Fighter, rival: Fighter) -> tuple[bool, Throw]:
    face = play.dice(SIDES)
    won = wins_contest(face, own, other)
    working = f"Rolled {face}; {own} against {other} needs {contest_needs(own, other)}."
    if is_secret(roller) or is_secret(rival):
        working = f"Rolled {face}, in a contest whose numbers only the GM knows."
    return won, credited_by_sum(d10_throw(label, face, won, "won" if won else "lost", working), roller)


def _stage(held: Fighter) -> Stage:
    return "armor" if Body.of(held).cover else "energy"


def _free_opponent(play: MonPlay, me: Fighter, target_id: str) -> Fighter:
    target = standing_opponent(play, me, target_id)
    if target.status.grip:
        raise Refusal(f"{target.name} is already in a hold.")
    return target


def _try_to_escape(play: MonPlay, held: Fighter, holder: Fighter) -> bool:
    won, throw = _contest(play, "Strength", _strength(held), _strength(holder), held, holder)
    template = "{who} breaks free of {holder}." if won else "{who} cannot break free of {holder}."
    play.tell("hold", template, who=held, holder=holder, throws=(throw,), openly=True, facts=tried(passed=won))
    if won:
        holds.release(play, held.id)
    return won


def _end_turn_if_still_held(play: MonPlay, member_id: str) -> None:
    member = play.game.cast[member_id]
    if member.status.grip and not member.status.grip.holding and has_turn(play, member):
        play.update_status(member_id, actions=0)


class Grapple(Aimed, frozen=True, tag="grapple"):
    def act(self, play: MonPlay, me: Fighter) -> None:
        spend(play, me.id, "grapple")
        target = _free_opponent(play, me, self.target)
        self.require_reach(play, "A grapple", ARMS_REACH)
        if not chance_to_win(_strength(me), _strength(target)):
            raise Refusal(f"{target.name} is too strong for {me.name} to grapple.")
        won, throw = _contest(play, "Strength", _strength(me), _strength(target), me, target)
        template = "{who} gets {target} in a hold." if won else "{who} cannot get a hold on {target}."
        play.tell("hold", template, who=me, target=target, throws=(throw,), openly=True, facts=tried(passed=won))
        if won:
            holds.set_hold(play, me.id, target.id)


class Struggle(Action, frozen=True, tag="struggle"):
    def act(self, play: MonPlay, me: Fighter) -> None:
        grip = me.status.grip
        if not grip or grip.holding:
            raise Refusal(f"Nobody is holding {me.name}.")
        if grip.stage == "energy":
            raise Refusal(f"The bout has come down to Energy: only winning it, or a friend’s blow, frees {me.name}.")
        spend(play, me.id, "struggle")
        _try_to_escape(play, me, play.game.cast[grip.other])
        _end_turn_if_still_held(play, me.id)


class LetGo(Command, frozen=True, tag="let_go"):
    allowed = "players"

    member: Id

    def apply(self, play: MonPlay) -> None:
        me = play.controlled(self.member)
        grip = me.status.grip
        if not grip or not grip.holding:
            raise Refusal(f"{me.name} is not holding anyone.")
        play.tell("hold", "{who} lets go of {other}.", who=me, other=play.game.cast[grip.other], openly=True)
        holds.release(play, me.id)


class Wrestle(Action, frozen=True, tag="wrestle"):
    """Take the next step of a bout. Either side can call the round's contest of Energy, so neither can stall it."""

    def act(self, play: MonPlay, me: Fighter) -> None:
        grip = me.status.grip
        if not grip:
            raise Refusal(f"{me.name} needs a hold, or a willing opponent, to wrestle.")
        if not grip.holding and grip.stage != "energy":
            raise Refusal(f"{me.name} is the one held, and can only try to break free.")
        other = play.game.cast[grip.other]
        holder, held = (me, other) if grip.holding else (other, me)
        spend(play, me.id, "wrestle")
        if grip.holding and _stage(held) == "armor":
            _wear_down(play, holder, held)
            return
        round_number = play.game.fight.round if play.game.fight else 0
        if round_number and round_number == grip.clashed_in:
            raise Refusal("They have already matched Energy this round.")
        holds.set_hold(play, holder.id, held.id, "energy", round_number)
        _match_energy(play, holder, held)
        _end_turn_if_still_held(play, me.id)


def _wear_down(play: MonPlay, holder: Fighter, held: Fighter) -> None:
    status, layer = held.status, "barrier" if held.status.barrier else "armor"
    won, throw = _contest(play, "Strength", _strength(holder), Body.of(held).cover, holder, held)
    template = "{who} wears a level off {held}’s {layer}." if won else "{who} cannot get past {held}’s {layer}."
    play.tell(
        "hold", template, who=holder, held=held, layer=layer, throws=(throw,), openly=True, facts=tried(passed=won)
    )
    if won and status.barrier:
        held = play.update_status(held.id, barrier=status.barrier - 1)
    elif won:
        held = play.update_status(held.id, armor_lost=status.armor_lost + 1)
    holds.set_hold(play, holder.id, held.id, _stage(held))
    if not won:
        _try_to_escape(play, held, holder)


def _match_energy(play: MonPlay, holder: Fighter, held: Fighter) -> None:
    presses, press = _contest(play, "Holder", holder.status.energy, held.status.energy, holder, held)
    resists, resist = _contest(play, "Held", held.status.energy, holder.status.energy, held, holder)
    endings = {
        (True, True): "both lose 1 Energy.",
        (True, False): "{held} loses 1 Energy.",
        (False, True): "{who} loses 1 Energy.",
        (False, False): "neither tires.",
    }
    template = "{who} wrestles {held}: " + endings[presses, resists]
    play.tell("hold", template, who=holder, held=held, throws=(press, resist), openly=True)
    for member, tired in ((held, presses), (holder, resists)):
        lost = min(tired, member.status.energy)
        play.update_status(member.id, energy=member.status.energy - lost, drained=member.status.drained + lost)
        if tired and lost == member.status.energy:
            mark(play, member.id, UNCONSCIOUS, disabling=True)
            play.tell("down", "{who} is worn out, and drops unconscious.", who=member, tone="bad")
            drop(play, member.id)
    holds.settle(play, holder.id)


class BoutPrompt(Prompt, frozen=True, tag="bout"):
    is_threat = True

    challenger: str

    def involves(self) -> tuple[str, ...]:
        return (self.member, self.challenger)


class Challenge(Aimed, frozen=True, tag="challenge"):
    def act(self, play: MonPlay, me: Fighter) -> None:
        spend(play, me.id, "grapple")
        target = _free_opponent(play, me, self.target)
        self.require_reach(play, "A wrestler", ARMS_REACH)
        if any(isinstance(each, BoutPrompt) and each.challenger == me.id for each in play.game.prompts.values()):
            raise Refusal(f"{me.name} is still waiting for the answer to a challenge.")
        play.ask(BoutPrompt(me.id, member=target.id))
        play.tell("hold", "{who} challenges {target} to a wrestling bout.", who=me, target=target, openly=True)


class AnswerChallenge(Command, frozen=True, tag="answer_challenge"):
    allowed = "players"

    prompt: Id
    accept: bool

    def apply(self, play: MonPlay) -> None:
        prompt = play.answer(self.prompt, BoutPrompt)
        for member_id in prompt.involves():
            holds.settle(play, member_id)
        me, challenger = pair = [play.game.cast[each] for each in prompt.involves()]
        if self.accept and any(each.is_down or each.status.grip for each in pair):
            raise Refusal("A bout needs both wrestlers on their feet and free.")
        if self.accept and not (play.actor.is_gm or challenger.hidden):
            Aimed(member=me.id, target=challenger.id).require_reach(play, "A wrestler", ARMS_REACH)
        template = "{who} agrees to wrestle {other}." if self.accept else "{who} will not wrestle {other}."
        play.tell("hold", template, who=me, other=challenger, openly=True)
        if self.accept:
            holds.set_hold(play, challenger.id, me.id, _stage(me))


class Wake(Command, frozen=True, tag="wake"):
    member: Id

    def apply(self, play: MonPlay) -> None:
        member = play.member(self.member)
        if UNCONSCIOUS not in marks_of(member):
            raise Refusal(f"{member.name} is not unconscious.")
        holds.wake(play, member.id, 1 if play.game.fight else None)

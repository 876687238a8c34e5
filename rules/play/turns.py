"""Moving through the turn order."""

from rules.play import conditions
from rules.play.game import new_id
from rules.play.play import AnyPlay
from rules.play.sides import enemies
from rules.refusal import Refusal


def _next_able(play: AnyPlay, step: int, *, but: str = "") -> tuple[int, str] | None:
    """The round and fighter of the nearest turn, forward or back, of someone who is not down."""
    fight = play.fight()
    size, start = len(fight.order), fight.index(fight.turn)
    for distance in range(1, size + 1):
        laps, index = divmod(start + distance * step, size)
        member = play.game.cast[fight.order[index].member]
        if not member.is_down and member.id != but:
            return fight.round + laps, member.id
    return None


def give_turn(play: AnyPlay, round_number: int, member_id: str) -> None:
    if round_number > play.fight().round:
        play.tell("round", "Round {number}", number=round_number)
    play.update_fight(round=round_number, turn=member_id, turn_id=new_id())
    conditions.expire(play)
    play.tell("turn", "{who}’s turn.", who=play.game.cast[member_id])
    play.system.begin_turn(play, member_id)


def start_when_ready(play: AnyPlay) -> None:
    """Begins round 1 once nobody's initiative is awaited, or gives the turn to a newcomer to an empty order."""
    fight = play.game.fight
    if fight is None or fight.turn or any(each.holds_up_fight for each in play.game.prompts.values()):
        return
    if first := _next_able(play, 1):
        give_turn(play, max(fight.round, 1), first[1])


def advance(play: AnyPlay, *, skip: bool = False) -> None:
    fight = play.fight()
    if not fight.round and any(each.holds_up_fight for each in play.game.prompts.values()):
        raise Refusal("Initiative is still being rolled.")
    following = _next_able(play, 1)
    if following is None:
        raise Refusal("Everyone in the fight is down." if fight.order else "Nobody is in the turn order.")
    if fight.turn:
        member = play.game.cast[fight.turn]
        if skip:
            play.tell("turn", "{actor} skips {who}’s turn.", who=member)
        elif not member.is_down:
            play.system.end_turn(play, member.id)
    give_turn(play, max(following[0], 1), following[1])


def pass_if_spent(play: AnyPlay) -> None:
    """Ends a turn that has nothing left in it, unless the other side is beaten: that is for the GM to call."""
    fight = play.game.fight
    if fight is None or fight.turn is None:
        return
    member = play.game.cast[fight.turn]
    # Hidden ones do not count, or the turn's passing would give them away.
    opposed = (not each.hidden and fight.index(each.id) >= 0 for each in enemies(play.game, member))
    if (member.is_down or member.acted_in == fight.turn_id) and any(opposed):
        advance(play)


def step_back(play: AnyPlay) -> None:
    earlier = _next_able(play, -1) if play.fight().turn else None
    if earlier is None or earlier[0] < 1:
        raise Refusal("There is no earlier turn to go back to.")
    round_number, member_id = earlier
    play.update_fight(round=round_number, turn=member_id, turn_id=new_id())
    member = play.game.cast[member_id]
    play.tell("turn", "Back to {who}’s turn in round {number}.", who=member, number=round_number)
    conditions.restore(play)
    play.system.begin_turn(play, member_id)


def leave(play: AnyPlay, member_id: str) -> None:
    """Takes someone out of the fight, if they are in it or being asked to join it."""
    play.dismiss(each for each in play.game.prompts.values() if each.holds_up_fight and each.member == member_id)
    fight = play.game.fight
    if fight and fight.index(member_id) >= 0:
        following = _next_able(play, 1, but=member_id)
        conditions.hand_on(play, member_id)
        play.update_fight(order=tuple(place for place in fight.order if place.member != member_id))
        if fight.turn == member_id and following:
            give_turn(play, *following)
        elif fight.turn == member_id:
            play.update_fight(turn=None, turn_id=new_id())
    start_when_ready(play)

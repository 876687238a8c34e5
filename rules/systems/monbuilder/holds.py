"""Who is holding whom, and coming round after a bout."""

from rules.systems.monbuilder.marks import HELD, HOLDING, UNCONSCIOUS, mark, marks_of, unmark
from rules.systems.monbuilder.profile import profile
from rules.systems.monbuilder.status import Fighter, Grip, MonGame, MonPlay, Stage


def grip_mark(*, holding: bool) -> str:
    return HOLDING if holding else HELD


def set_hold(play: MonPlay, holder_id: str, held_id: str, stage: Stage = "hold", clashed_in: int = 0) -> None:
    for member_id, other_id, holding in ((holder_id, held_id, True), (held_id, holder_id, False)):
        play.update_status(member_id, grip=Grip(other_id, holding, stage, clashed_in))
        mark(play, member_id, grip_mark(holding=holding))


def release(play: MonPlay, member_id: str) -> None:
    """End the hold that a member is in, on either side, if there is one."""
    grip = play.game.cast[member_id].status.grip
    for each in (member_id, grip.other) if grip else ():
        play.update_status(each, grip=None)
        unmark(play, each, HELD, HOLDING)
        if not play.game.fight:
            catch_breath(play, each)


def has_lapsed(game: MonGame, member: Fighter) -> bool:
    """Say whether a member's hold has ended because someone went down, or the GM removed one of its conditions."""
    grip = member.status.grip
    sides = ((member, grip.holding), (game.cast[grip.other], not grip.holding)) if grip else ()
    return any(each.is_down or grip_mark(holding=holding) not in marks_of(each) for each, holding in sides)


def settle(play: MonPlay, member_id: str) -> None:
    if has_lapsed(play.game, play.game.cast[member_id]):
        release(play, member_id)


def catch_breath(play: MonPlay, member_id: str, most: int | None = None) -> None:
    """Give back drained Energy to a member who is awake and out of the bout."""
    member = play.game.cast[member_id]
    status = member.status
    if status.drained and UNCONSCIOUS not in marks_of(member) and not (status.grip and status.grip.stage != "hold"):
        back = min(status.drained, most or status.drained)
        energy = max(status.energy, min(status.energy + back, profile(member.sheet).energy))
        play.update_status(member_id, energy=energy, drained=status.drained - back)


def wake(play: MonPlay, member_id: str, most: int | None = None) -> None:
    if unmark(play, member_id, UNCONSCIOUS):
        play.tell("up", "{who} comes round.", who=play.game.cast[member_id], tone="good")
    catch_breath(play, member_id, most)

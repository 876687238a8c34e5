"""Roll initiative, and put fighters into the turn order."""

from collections.abc import Iterable
from itertools import groupby

from msgspec.structs import replace

from rules.play import turns
from rules.play.facts import Facts
from rules.play.game import Fight, Place, Score, new_id
from rules.play.lines import GMS
from rules.play.play import AnyPlay
from rules.refusal import Refusal

MOST_FIGHTERS = 100
# Only a roll that cannot vary, such as a flat number, gets this far.
MOST_ROLL_OFFS = 20


def is_fighting(play: AnyPlay, member_id: str) -> bool:
    asked = any(each.holds_up_fight and each.member == member_id for each in play.game.prompts.values())
    return asked or play.fight().index(member_id) >= 0


def start_fight(play: AnyPlay, member_ids: Iterable[str]) -> None:
    play.change(fight=Fight(new_id(), turn_id=new_id()))
    play.tell("fight", "A fight begins.", facts=Facts(outcome="began"))
    call(play, member_ids)


def call(play: AnyPlay, member_ids: Iterable[str]) -> None:
    scores = {member_id: play.system.call_initiative(play, member_id) for member_id in member_ids}
    enter(play, {member_id: score for member_id, score in scores.items() if score is not None})


def enter(play: AnyPlay, newcomers: dict[str, Score]) -> None:
    """Put each newcomer ahead of the first fighter whom they beat. The others keep their order."""
    fight = play.fight()
    if len(fight.order) + len(newcomers) > MOST_FIGHTERS:
        raise Refusal(f"A fight can have {MOST_FIGHTERS} fighters at most.")
    scores = {place.member: list(place.scores) for place in fight.order if place.member not in newcomers}
    order = list(scores)
    scores |= {member_id: [score] for member_id, score in newcomers.items()}
    _settle_ties(play, scores, list(scores), depth=0)
    for newcomer in newcomers:
        beaten = (index for index, other in enumerate(order) if scores[other] < scores[newcomer])
        order.insert(next(beaten, len(order)), newcomer)
    turns.set_order(play, (Place(member_id, tuple(scores[member_id])) for member_id in order), newcomers)
    turns.start_when_ready(play)


def _settle_ties(play: AnyPlay, scores: dict[str, list[Score]], fighters: list[str], depth: int) -> None:
    """Roll off ties until none is left. Earlier roll-offs stand, so a latecomer cannot reorder the others."""

    def score(member_id: str) -> Score:
        return scores[member_id][depth]

    for _, group in groupby(sorted(fighters, key=score, reverse=True), key=score):
        tied = list(group)
        if len(tied) == 1 or depth == MOST_ROLL_OFFS:
            continue
        told = len(play.lines)
        for member_id in tied:
            if len(scores[member_id]) == depth + 1:
                scores[member_id].append(play.system.roll_off(play, member_id))
        # Players do not see a roll-off that has no visible opponent, because it would give a hidden foe away.
        if sum(not play.game.cast[member_id].hidden for member_id in tied) < 2:
            play.lines[told:] = [replace(line, audience=GMS) for line in play.lines[told:] if line.audience.gms]
        _settle_ties(play, scores, tied, depth + 1)

"""Number foes of one kind, in a way that gives away nothing about those whom the players have not met."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from rules.play.flavour import in_other_form
from rules.play.game import Member
from rules.play.play import AnyPlay
from rules.words import NAME_LENGTH, folded, listed

MOST_NAMED = 3


def stem_of(name: str) -> str:
    return (name.rstrip("0123456789").rstrip() or name)[: NAME_LENGTH - 5]


def names_of(play: AnyPlay, members: Sequence[Member[Any, Any]]) -> set[str]:
    # A player's everyday name stays theirs while they are transformed.
    put_aside = (in_other_form(m, play.game.setting) for m in members if m.transformed and m.side == "player")
    return {folded(each.name) for each in (*members, *put_aside)}


def free_names(taken: Collection[str], name: str, count: int) -> list[str]:
    """Give `count` names that are not taken, such as Goon 1 and Goon 2. A lone newcomer needs no number."""
    stem = stem_of(name)
    if count == 1 and folded(name) not in taken and folded(f"{stem} 1") not in taken:
        return [name]
    first = 2 if folded(stem) in taken else 1
    numbered = (f"{stem} {number}" for number in range(first, first + len(taken) + count))
    return [each for each in numbered if folded(each) not in taken][:count]


def introduce(play: AnyPlay, member_ids: Sequence[str]) -> list[Member[Any, Any]]:
    """Number the members whom the players have just met, as if nobody were hidden.

    A hidden member who has one of those names is given another.
    """
    kinds: dict[str, list[str]] = {}
    for member in map(play.game.cast.__getitem__, member_ids):
        if member.unmet_as and not member.hidden:
            kinds.setdefault(member.unmet_as, []).append(member.id)
    for kind, coming in kinds.items():
        met = names_of(play, [each for each in play.game.cast.values() if not each.unmet_as])
        names = free_names(met, kind, len(coming))
        for member_id, name in zip(coming, names, strict=True):
            play.update(member_id, name=name, unmet_as="")
        _make_way(play, set(map(folded, names)))
    return [play.game.cast[each] for each in member_ids]


def _make_way(play: AnyPlay, names: set[str]) -> None:
    cast = list(play.game.cast.values())
    if displaced := [each for each in cast if each.unmet_as and folded(each.name) in names]:
        free = free_names(names_of(play, cast), displaced[0].name, len(displaced))
        for member, name in zip(displaced, free, strict=True):
            play.update(member.id, name=name)


def roll_call(members: Iterable[Member[Any, Any]]) -> str:
    """List members' names for the log. A crowd of one kind is counted, as in "Boss and Goon × 27"."""
    names = [each.name for each in members]
    counts = Counter(map(stem_of, names))
    called = (f"{stem} × {counts[stem]}" if counts[stem := stem_of(name)] > MOST_NAMED else name for name in names)
    return listed(dict.fromkeys(called))

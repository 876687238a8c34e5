"""From an encounter to foes with sheets, sized for the party that is at the table."""

from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import replace

from campaigns.nights.adventure import Encounter
from rules.play import flavour
from rules.play.balance import balance
from rules.play.character import Character
from rules.play.commands.foes import bring_in, party_size
from rules.play.forecast import MOST_RUNS, AnyGame, Rehearsal, leaders, line_up
from rules.play.setting import Setting, Tier
from rules.play.system import AnySystem, Foe
from rules.refusal import Refusal
from rules.words import NAME_LENGTH, folded

SECONDS = 0.7
TIERS: tuple[Tier, ...] = get_args(Tier)


class Combatant(Struct, frozen=True):
    character: Character[Any]
    health: int
    notes: str


def kinds_of_foe(setting: Setting) -> list[str]:
    return [*(menace.name for menace in setting.foes), *TIERS]


def _foe(system: AnySystem, game: AnyGame, kind: str) -> tuple[Foe[Any], str]:
    """With the GM's notes on it."""
    for menace in game.setting.foes:
        if folded(menace.name) == folded(kind):
            return flavour.foe_from(system, game.options, menace, party_size(game)), menace.notes
    for tier in TIERS:
        if tier == folded(kind):
            return system.foe(tier, party_size(game), game.options), ""
    raise Refusal(f"This setting has no foe called {kind}. Edit the scene’s fight.")


def sized(system: AnySystem, game: AnyGame, encounter: Encounter, most: int = MOST_RUNS) -> tuple[Combatant, ...]:
    """Slow, as it rehearses the fight. `most` bounds the runs of each trial."""
    if not any(member.is_played and not member.is_down for member in game.cast.values()):
        raise Refusal("No player has a character who is able to fight.")
    play = Rehearsal(system, replace(game, fight=None))
    for index, kind in enumerate(encounter.foes):
        foe, notes = _foe(system, game, kind)
        # Each kind alone would make a whole fight.
        count = max(1, round(foe.count / len(encounter.foes)))
        if index == 0 and encounter.leader:
            bring_in(play, foe.character, 1, "foe", health=foe.health, hidden=False, gm_notes=notes)
            count -= 1
        if count:
            bring_in(play, foe.character, count, "foe", health=foe.health, hidden=False, gm_notes=notes)
    play.game = line_up(system, play.game, play.game.cast.keys() - game.cast.keys())
    if system.tactics:
        balance(system, play.game, encounter.danger, SECONDS, most).apply(play)
    foes = leaders(play.game, foes=True)
    if encounter.leader:
        foes[0] = replace(foes[0], name=encounter.leader[:NAME_LENGTH].strip())
    return tuple(Combatant(flavour.as_character(foe, game.setting), foe.max_health, foe.gm_notes) for foe in foes)

"""Fit the cast to a changed template. No value is ever removed from a sheet here."""

from itertools import count

from msgspec.structs import replace

from rules.play.commands.rulings import LARGEST_NUMBER
from rules.play.game import Game
from rules.systems.freeform.checking import checked_template
from rules.systems.freeform.creation import covering
from rules.systems.freeform.parts import Field, key_of
from rules.systems.freeform.rolls import RollPrompt
from rules.systems.freeform.sheet import FreeformPlay, Sheet, Status
from rules.systems.freeform.template import Template
from rules.words import listed


def adopt(play: FreeformPlay, before: Game[Sheet, Status, Template]) -> None:
    """Check the template that has just been written, and fit everything at the table to it."""
    template = checked_template(play.game.options, before.options)
    play.change(options=template)
    cast = {}
    for member in play.game.cast.values():
        gained = member.sheet.full_health(template) - before.cast[member.id].sheet.full_health(before.options)
        most = max(1, min(member.max_health + gained, LARGEST_NUMBER))
        # Health keeps the same share of its maximum, rounded up, so that a new template neither fells nor revives
        # anyone.
        health = -(-member.health * most // member.max_health)
        status = covering(member.sheet, member.status, template)
        cast[member.id] = replace(member, health=health, max_health=most, status=status)
    play.change(cast=cast)
    _refit_prompts(play)


def _refit_prompts(play: FreeformPlay) -> None:
    asked = [each for each in play.game.prompts.values() if isinstance(each, RollPrompt)]
    gone = [each for each in asked if not each.fits(play.game.options)]
    if gone:
        play.dismiss(gone)
        names = listed(dict.fromkeys(each.roll for each in gone))
        play.tell("ask", "Nobody is asked for {names} any longer.", names=names, shown="gm")


def _renamed_sheet(sheet: Sheet, old: Field, new: Field) -> Sheet:
    """Rename a value on a sheet. A leftover value that already has the new name becomes "Name (old)"."""
    if sheet.written(old) is None:
        return sheet
    taken = {each.key for each in sheet.values}
    spares = (f"{new.name} (old{f' {number}' if number > 1 else ''})" for number in count(1))
    spare = next(name for name in spares if key_of(name) not in taken)
    return Sheet(
        tuple(
            replace(each, name=new.name if each.fills(old) else spare if each.fills(new) else each.name)
            for each in sheet.values
        )
    )


def rename_values(play: FreeformPlay, old: Field, new: Field) -> None:
    cast = {}
    for member in play.game.cast.values():
        levels = dict(member.status.levels)
        if old.kind == "pool" and old.key != new.key:
            levels.pop(new.key, None)
            levels = {new.key if key == old.key else key: level for key, level in levels.items()}
        status = replace(member.status, levels=tuple(levels.items()))
        cast[member.id] = replace(member, sheet=_renamed_sheet(member.sheet, old, new), status=status)
    play.change(cast=cast)

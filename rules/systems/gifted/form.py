"""The builder's form. Rows are named weapon.ROW.FIELD and power.ROW.FIELD."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from rules.play.forms import number
from rules.systems.gifted.creation import MeansT, starts_at
from rules.systems.gifted.sheet import MOST_POWERS, MOST_WEAPONS, Power, Reach, Sheet, Weapon
from rules.systems.gifted.stats import BOUGHT


def read_sheet(form: Mapping[str, str]) -> Sheet:
    scores: dict[str, Any] = {stat: number(form, stat, starts_at(stat)) for stat in BOUGHT}
    weapons = [
        # The builder checks the sheet against its type before anything reads it.
        Weapon(**_shared(form, row, Weapon()), reach=cast(Reach, form.get(f"{row}.reach", "melee")))
        for row in _rows(form, "weapon", MOST_WEAPONS)
    ]
    powers = [
        Power(
            **_shared(form, row, Power()),
            cost=number(form, f"{row}.cost", Power().cost),
            description=form.get(f"{row}.description", ""),
            attack=f"{row}.attack" in form,
            cognition=f"{row}.cognition" in form,
        )
        for row in _rows(form, "power", MOST_POWERS)
    ]
    return Sheet(
        **scores,
        specialty_name=form.get("specialty_name", ""),
        luck=number(form, "luck", Sheet().luck),
        construct="construct" in form,
        domain=form.get("domain", ""),
        weapons=_trimmed(weapons, Weapon()),
        powers=_trimmed(powers, Power()),
    )


def _rows(form: Mapping[str, str], kind: str, most: int) -> list[str]:
    return [f"{kind}.{row}" for row in range(most) if f"{kind}.{row}.name" in form]


def _shared(form: Mapping[str, str], row: str, blank: Weapon | Power) -> dict[str, Any]:
    return {
        "name": form[f"{row}.name"],
        "damage": form.get(f"{row}.damage", blank.damage),
        "critical": number(form, f"{row}.critical", blank.critical),
        "effect": form.get(f"{row}.effect", ""),
    }


def _trimmed(rows: list[MeansT], blank: MeansT) -> tuple[MeansT, ...]:
    """Drop empty rows from the end. An empty row in the middle stays, or the rows below would shift during an edit."""
    while rows and rows[-1] == blank:
        rows.pop()
    return tuple(rows)


def _with_spare(rows: Sequence[MeansT], blank: MeansT, most: int) -> list[MeansT]:
    return [*rows, blank] if len(rows) < most and (not rows or rows[-1].name.strip()) else list(rows)


def weapon_rows(sheet: Sheet) -> list[Weapon]:
    return _with_spare(sheet.weapons, Weapon(), MOST_WEAPONS)


def power_rows(sheet: Sheet) -> list[Power]:
    return _with_spare(sheet.powers, Power(), MOST_POWERS) if sheet.domain else list(sheet.powers)

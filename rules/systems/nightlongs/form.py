"""The builder's form. A skill's rows are named SKILL.ROW.rank, .subject and .aptitude."""

from collections.abc import Mapping
from itertools import count, takewhile

from rules.play.forms import number, word_list
from rules.systems.nightlongs.creation import APTITUDE_RANK
from rules.systems.nightlongs.sheet import Sheet, Training
from rules.systems.nightlongs.skills import SKILLS


def read_sheet(form: Mapping[str, str]) -> Sheet:
    return Sheet(
        brains=number(form, "brains"),
        brawn=number(form, "brawn"),
        moxie=number(form, "moxie"),
        skills=tuple(row for skill in SKILLS for row in _read_rows(form, skill)),
        languages=word_list(form, "languages"),
    )


def _read_rows(form: Mapping[str, str], skill: str) -> list[Training]:
    rows = []
    for prefix in takewhile(lambda prefix: f"{prefix}.rank" in form, (f"{skill}.{row}" for row in count())):
        aptitude = f"{prefix}.aptitude" in form
        rank = max(number(form, f"{prefix}.rank"), APTITUDE_RANK if aptitude else 0)
        rows.append(Training(skill, rank, form.get(f"{prefix}.subject", ""), aptitude))
    # An empty row in the middle stays, or the rows below it would shift during an edit.
    while rows and rows[-1] == Training(skill):
        rows.pop()
    return rows


def rows_to_show(sheet: Sheet, skill: str) -> list[Training]:
    """List a skill's rows in the builder, with a spare row for a further specialisation."""
    rows = sheet.trainings(skill)
    return [*rows, Training(skill)] if rows[-1].subject.strip() else rows

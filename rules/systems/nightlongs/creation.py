"""The rules for making a character."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from rules.systems.nightlongs.sheet import Sheet, Status
from rules.systems.nightlongs.skills import ATTRIBUTES, SKILLS
from rules.words import NAME_LENGTH, counted, folded, one_line

ATTRIBUTE_POINTS = 8
BASE_SKILL_POINTS = 10
HIGHEST = 5
APTITUDES = 2
APTITUDE_RANK = 2


class Budget(Struct, frozen=True):
    attributes_spent: int
    attribute_points: int
    skills_spent: int
    skill_points: int
    aptitudes: int

    @property
    def attributes_left(self) -> int:
        return self.attribute_points - self.attributes_spent

    @property
    def skills_left(self) -> int:
        return self.skill_points - self.skills_spent


def budget(sheet: Sheet, status: Status) -> Budget:
    free_ranks = sum(min(each.rank, APTITUDE_RANK) for each in sheet.skills if each.aptitude)
    return Budget(
        attributes_spent=sheet.brains + sheet.brawn + sheet.moxie,
        attribute_points=ATTRIBUTE_POINTS + status.extra_attribute_points,
        skills_spent=sum(each.rank for each in sheet.skills) - free_ranks,
        skill_points=BASE_SKILL_POINTS + sheet.brains + status.extra_skill_points,
        aptitudes=sum(each.aptitude for each in sheet.skills),
    )


def covering(sheet: Sheet, status: Status) -> Status:
    spent = budget(sheet, status)
    return replace(
        status,
        extra_attribute_points=status.extra_attribute_points + max(0, -spent.attributes_left),
        extra_skill_points=status.extra_skill_points + max(0, -spent.skills_left),
    )


def tidy(sheet: Sheet) -> Sheet:
    skills = (
        replace(each, skill=folded(each.skill).replace(" ", "_"), subject=one_line(each.subject))
        for each in sheet.skills
    )
    languages: dict[str, str] = {}
    for language in filter(None, map(one_line, sheet.languages)):
        languages.setdefault(folded(language), language)
    return replace(
        sheet,
        skills=tuple(each for each in skills if each.rank or each.aptitude or each.subject),
        languages=tuple(languages.values()),
    )


def faults(sheet: Sheet, status: Status, *, budgets: bool) -> list[str]:
    unknown = [f"There is no skill called {each.skill!r}." for each in sheet.skills if each.skill not in SKILLS]
    return unknown or _range_faults(sheet) + (_budget_faults(sheet, status) if budgets else [])


def _range_faults(sheet: Sheet) -> list[str]:
    found = [
        f"{attribute.title()} must be from 1 to {HIGHEST}, not {sheet.score(attribute)}."
        for attribute in ATTRIBUTES
        if not 1 <= sheet.score(attribute) <= HIGHEST
    ]
    times_taken = Counter((each.skill, folded(each.subject)) for each in sheet.skills)
    for each in sheet.skills:
        skill = SKILLS[each.skill]
        if not 0 <= each.rank <= HIGHEST:
            found.append(f"{each.name} must have a rank from 0 to {HIGHEST}, not {each.rank}.")
        if skill.example_subject and not each.subject:
            found.append(f"{skill.name} needs a specialisation, such as “{skill.example_subject}”.")
        if each.subject and not skill.example_subject:
            found.append(f"{skill.name} has no specialisations.")
        if times_taken[each.skill, folded(each.subject)] > 1:
            found.append(f"{each.name} is on the sheet twice.")
    if any(len(each) > NAME_LENGTH for each in (*sheet.languages, *(each.subject for each in sheet.skills))):
        found.append(f"A specialisation or language can have {NAME_LENGTH} characters at most.")
    return list(dict.fromkeys(found))


def _budget_faults(sheet: Sheet, status: Status) -> list[str]:
    spent, found = budget(sheet, status), []
    # Awarded attribute points may stay unspent, like skill points.
    if spent.attributes_spent < ATTRIBUTE_POINTS or spent.attributes_left < 0:
        total = spent.attribute_points
        found.append(f"Brains, Brawn and Moxie must add up to {total}; these make {spent.attributes_spent}.")
    if spent.aptitudes != APTITUDES:
        found.append(f"Choose exactly {APTITUDES} skills as aptitudes; you have {spent.aptitudes}.")
    found += [
        f"{each.name} is an aptitude, so its rank is at least {APTITUDE_RANK}."
        for each in sheet.skills
        if each.aptitude and each.rank < APTITUDE_RANK
    ]
    if spent.skills_left < 0:
        over = counted(-spent.skills_left, "skill point")
        found.append(f"That is {over} too many: you have {spent.skill_points} to spend.")
    linguistics = sheet.training("linguistics").rank
    if len(sheet.languages) > linguistics:
        allowed = counted(linguistics, "language")
        found.append(f"Linguistics {linguistics} gives {allowed} beside your own; you list {len(sheet.languages)}.")
    return found

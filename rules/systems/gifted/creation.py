"""The rules for making a character, and for improving one."""

from collections import Counter
from typing import TypeVar

from msgspec.structs import replace

from rules.refusal import Refusal
from rules.systems.gifted.damage import usual_damage
from rules.systems.gifted.rolls import HIGHEST, LUCK
from rules.systems.gifted.sheet import MOST_POWERS, MOST_WEAPONS, Means, Power, Sheet, Status
from rules.systems.gifted.stats import BOUGHT, DOMAIN_ALIASES, DOMAINS, STAT_NAMES, Stat
from rules.words import NAME_LENGTH, counted, folded, one_line

MeansT = TypeVar("MeansT", bound=Means)

POINTS = 20
CAP = 5
DESCRIPTION_LENGTH = 300
MOST_COST = 99
MOST_CRITICAL = 10


def starts_at(stat: Stat) -> int:
    return 3 if stat == "specialty" else 1


def price(stat: Stat, level: int) -> int:
    return sum(range(starts_at(stat) + 1, level + 1))


def points_left(sheet: Sheet, status: Status) -> int:
    return POINTS + status.awarded - sum(price(stat, sheet.score(stat)) for stat in BOUGHT)


def highest_level(status: Status, budgets: bool = True) -> int:
    return CAP if budgets and not status.cap_lifted else HIGHEST


def can_improve(sheet: Sheet, status: Status) -> bool:
    lowest = min(sheet.score(stat) for stat in BOUGHT)
    return lowest < min(highest_level(status), points_left(sheet, status))


def covering(sheet: Sheet, status: Status) -> Status:
    return replace(
        status,
        awarded=status.awarded + max(0, -points_left(sheet, status)),
        cap_lifted=status.cap_lifted or sheet.highest > CAP,
    )


def tidy_means(means: MeansT) -> MeansT:
    damage = one_line(means.damage) or type(means)().damage
    return replace(means, name=one_line(means.name), damage=damage, effect=one_line(means.effect))


def tidy(sheet: Sheet) -> Sheet:
    domain = DOMAIN_ALIASES.get(folded(sheet.domain), folded(sheet.domain))
    powers = (
        replace(
            tidy_means(each),
            description=one_line(each.description),
            cognition=each.cognition and domain == "paranormal",
        )
        for each in sheet.powers
    )
    return replace(
        sheet,
        specialty_name=one_line(sheet.specialty_name),
        domain=domain,
        weapons=tuple(each for each in map(tidy_means, sheet.weapons) if each.name),
        powers=tuple(each for each in powers if each.name or each.description),
    )


def faults(sheet: Sheet, status: Status, *, budgets: bool) -> list[str]:
    return _stat_faults(sheet, status, budgets) + _gift_faults(sheet) + _list_faults(sheet)


def _stat_faults(sheet: Sheet, status: Status, budgets: bool) -> list[str]:
    found = []
    for stat in BOUGHT:
        score = sheet.score(stat)
        if not starts_at(stat) <= score <= HIGHEST:
            found.append(f"{stat.title()} must be from {starts_at(stat)} to {HIGHEST}, not {score}.")
        elif score > highest_level(status, budgets):
            found.append(f"{stat.title()} cannot pass {CAP} until the GM lifts the cap.")
    if budgets and (left := points_left(sheet, status)) < 0:
        found.append(f"That is {counted(-left, 'point')} too many: you have {POINTS + status.awarded} to spend.")
    if sheet.luck not in LUCK:
        found.append(f"Luck must be from {LUCK[0]} to {LUCK[-1]}, not {sheet.luck}.")
    if len(sheet.specialty_name) > NAME_LENGTH:
        found.append(f"A Specialty’s name can have {NAME_LENGTH} characters at most.")
    if STAT_NAMES.get(folded(sheet.specialty_name), "specialty") != "specialty":
        found.append(f"{sheet.specialty_name} is already a stat. Give the Specialty a name of its own.")
    return found


def _gift_faults(sheet: Sheet) -> list[str]:
    if not sheet.domain:
        return ["Only the Gifted have powers. Choose a domain, or clear the powers."] if sheet.powers else []
    if sheet.domain not in DOMAINS:
        return [f"A Gifted character has exactly one of these domains: {', '.join(DOMAINS)}."]
    return ["A construct cannot be Gifted."] if sheet.construct else []


def _list_faults(sheet: Sheet) -> list[str]:
    if len(sheet.weapons) > MOST_WEAPONS or len(sheet.powers) > MOST_POWERS:
        return [f"A sheet has room for {MOST_WEAPONS} weapons and {MOST_POWERS} powers."]
    both = (*sheet.weapons, *sheet.powers)
    times = Counter(folded(each.name) for each in both)
    found = [fault for each in both for fault in means_faults(each)]
    found += [f"{each.name} is on the sheet twice." for each in both if each.name and times[folded(each.name)] > 1]
    return list(dict.fromkeys(found))


def means_faults(means: Means) -> list[str]:
    if not folded(means.name).strip() or len(means.name) > NAME_LENGTH:
        return [f"Each weapon and power needs a name, of {NAME_LENGTH} characters at most."]
    found = []
    try:
        usual_damage(means.damage)
    except Refusal as refusal:
        found.append(f"The damage of {means.name} must be a number or dice, such as 4 or 1d6+1. {refusal}")
    if not 2 <= means.critical <= MOST_CRITICAL:
        found.append(f"A critical with {means.name} must multiply its damage by 2 to {MOST_CRITICAL}.")
    if isinstance(means, Power):
        if not 0 <= means.cost <= MOST_COST:
            found.append(f"{means.name} must cost from 0 to {MOST_COST} Presence.")
        if len(means.description) > DESCRIPTION_LENGTH:
            found.append(f"Describe {means.name} in {DESCRIPTION_LENGTH} characters at most.")
    return found

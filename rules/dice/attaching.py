"""Corrects the parse tree in two cases where the grammar cannot tell which term a piece of text belongs to."""

from lark import Token, Tree

from rules.dice.mistakes import refusal_at

Parsed = Tree[Token] | Token


def span(parsed: Parsed) -> tuple[int, int]:
    if isinstance(parsed, Token):
        return parsed.start_pos or 0, parsed.end_pos or 0
    return parsed.meta.start_pos, parsed.meta.end_pos


def is_a(parsed: Parsed | None, *kinds: str) -> bool:
    return parsed is not None and (parsed.type if isinstance(parsed, Token) else parsed.data) in kinds


def branches(parsed: Parsed) -> list[Parsed]:
    return parsed.children if isinstance(parsed, Tree) else []


def _modifiers(term: Parsed, *kinds: str) -> list[Parsed]:
    return [part for part in branches(term) if is_a(part, "modifier") and is_a(branches(part)[0], *kinds)]


def _dice(term: Parsed) -> list[Parsed]:
    """Return the count, the "d" and the sides of a dice term. Return an empty list for any other term."""
    head = branches(term)[1] if is_a(term, "term") else None
    return branches(head) if head is not None and is_a(head, "dice") else []


def attach_advantage(parsed: Tree[Token], source: str) -> None:
    """Move "adv" or "dis" to the last d20 before it. In "1d20+5 adv" it belongs to the d20, not to the 5."""
    last_d20: Parsed | None = None
    for term in sorted(parsed.find_data("term"), key=lambda term: span(term)[1]):
        dice = _dice(term)
        if dice and dice[0] in (None, "1") and dice[2] == "20":
            last_d20 = term
        elif last_d20 is not None:
            for advantage in _modifiers(term, "ADVANTAGE"):
                if not dice or source[span(advantage)[0] - 1].isspace():
                    term.children.remove(advantage)
                    branches(last_d20).append(advantage)


def attach_counts(parsed: Tree[Token], source: str) -> None:
    """Turn "5d10>=7+1" into "5d10cs>=7+1" wherever a comparison counts dice."""
    for test in list(parsed.find_data("test")):
        left, comparison, right, *further = test.children
        term = _first_term(right)
        if not _counts_dice(left, term):
            continue
        if _dice(term):
            total = f"({source[slice(*span(left))]}){source[span(comparison)[0] : span(right)[1]]}"
            advice = f"Dice are counted against a number. To compare totals, write {total}."
            raise refusal_at(source, span(comparison)[0], advice)
        signs, head, *suffixes = term.children
        counted = Tree("modifier", [Token("COUNT", "cs"), comparison, Tree("term", [signs, head])])
        counted.meta.start_pos, counted.meta.end_pos = span(comparison)[0], span(head)[1]
        term.children = [*branches(left), counted, *suffixes]
        term.meta.start_pos = span(left)[0]
        test.children = [right, *further]


def _first_term(parsed: Parsed) -> Tree[Token]:
    while is_a(parsed, "sum", "product"):
        parsed = branches(parsed)[0]
    assert isinstance(parsed, Tree)
    return parsed


def _counts_dice(left: Parsed, target: Parsed) -> bool:
    dice = _dice(left)
    is_counted = any(str(branches(part)[0]).lower() == "cs" for part in _modifiers(left, "COUNT"))
    if not dice or is_counted:
        return False
    signs, count = branches(branches(left)[0]), dice[0]
    is_several = count is not None and (not is_a(count, "NUMBER") or float(str(count)) > 1)
    # A failure modifier has meaning only when dice are counted. So with one, even a single die is counted.
    return not signs and (is_several or bool(_modifiers(target, "COUNT")))

"""Compiles a formula's tree into nested functions, so that the tree is read once however often it is rolled."""

from collections.abc import Mapping
from functools import lru_cache, reduce

from rules.dice.arithmetic import (
    COMPARISONS,
    FUNCTIONS_OF_ONE,
    FUNCTIONS_OF_SEVERAL,
    OPERATORS,
    Number,
    bounded,
    written,
)
from rules.dice.limits import MAX_DICE, TooManyDice
from rules.dice.pool import settle, settle_selections, settle_with
from rules.dice.source import fair_dice
from rules.dice.tray import Step, Tray, dropped, dropped_places, pool_step
from rules.dice.tree import (
    Brackets,
    Call,
    Chain,
    Comparison,
    Constant,
    Group,
    Negated,
    Node,
    Pool,
    SheetValue,
    Tagged,
    is_fixed,
    parts,
    walk,
)
from rules.refusal import Refusal


def worth_without_dice(node: Node, values: Mapping[str, int]) -> Number:
    return step_for(node)(Tray(fair_dice, values, []))[0]


def _fixed_worth(node: Node) -> Number:
    return worth_without_dice(node, {})


def refuse_foregone(tree: Node) -> None:
    """Refuse a formula that would fail on every roll, so that the mistake shows when it is typed or saved."""
    if is_fixed(tree):
        _fixed_worth(tree)
    dice = 0
    for node in walk(tree):
        if isinstance(node, Pool) and all(map(is_fixed, parts(node))):
            dice += settle(node, _fixed_worth).count
        elif isinstance(node, Chain):
            for operator, operand in node.rest:
                if operator == "/" and is_fixed(operand):
                    OPERATORS[operator](0, _fixed_worth(operand))
    if dice > MAX_DICE:
        raise TooManyDice


def step_for(node: Node) -> Step:
    match node:
        case Constant(value):
            worked = value, written(value)
            return lambda tray: worked
        case SheetValue(name):
            return _sheet_value(name)
        case Pool():
            return _pool(node)
        case Group():
            return _group(node)
        case Brackets(inner):
            return _framed("(", inner, ")")
        case Tagged(inner, tag):
            return _framed("", inner, f" {tag}")
        case Negated(inner):
            return _framed("−", inner, "", sign=-1)
        case Chain():
            return _chain(node)
        case Call():
            return _call(node)
        case Comparison():
            return _comparison(node)


def _sheet_value(name: str) -> Step:
    key = name.casefold()

    def step(tray: Tray) -> tuple[Number, str]:
        value = tray.values.get(key)
        if value is None:
            known = ", ".join(f"@{key}" if key.isidentifier() else f"@{{{key}}}" for key in sorted(tray.values))
            advice = f"There are: {known}." if known else "No sheet goes with this roll, so write the number."
            raise Refusal(f"There is no sheet value “{name}”. {advice}")
        return bounded(value), f"{value}"

    return step


def _framed(before: str, inner: Node, after: str, sign: int = 1) -> Step:
    roll_inner = step_for(inner)

    def step(tray: Tray) -> tuple[Number, str]:
        value, working = roll_inner(tray)
        return sign * value, f"{before}{working}{after}"

    return step


def _chain(chain: Chain) -> Step:
    roll_first = step_for(chain.first)
    rest = [(operator, OPERATORS[operator], step_for(operand)) for operator, operand in chain.rest]

    def step(tray: Tray) -> tuple[Number, str]:
        total, working = roll_first(tray)
        for operator, operate, roll_operand in rest:
            value, shown = roll_operand(tray)
            total, working = operate(total, value), f"{working} {operator} {shown}"
        return total, working

    return step


def _call(call: Call) -> Step:
    arguments = [step_for(argument) for argument in call.arguments]
    name = call.function

    def step(tray: Tray) -> tuple[Number, str]:
        values, shown = zip(*[roll_argument(tray) for roll_argument in arguments], strict=True)
        value = FUNCTIONS_OF_ONE[name](*values) if len(values) == 1 else reduce(FUNCTIONS_OF_SEVERAL[name], values)
        return value, f"{name}({', '.join(shown)})"

    return step


def _comparison(test: Comparison) -> Step:
    roll_left, roll_right, holds = step_for(test.left), step_for(test.right), COMPARISONS[test.comparison]

    def step(tray: Tray) -> tuple[Number, str]:
        (left, left_shown), (right, right_shown) = roll_left(tray), roll_right(tray)
        value = int(holds(left, right))
        return value, f"{left_shown} {test.comparison} {right_shown} → {value}"

    return step


def _group(group: Group) -> Step:
    members = [step_for(member) for member in group.members]
    amounts = {amount: step_for(amount) for amount in parts(group)[len(members) :]}

    def step(tray: Tray) -> tuple[Number, str]:
        values, shown, dice = [], [], []
        for roll_member in members:
            first = len(tray.fallen)
            value, working = roll_member(tray)
            values.append(value)
            shown.append(working)
            dice.append(slice(first, len(tray.fallen)))
        selections = settle_selections(group.modifiers, lambda amount: amounts[amount](tray)[0])
        for place in dropped_places(values, selections):
            values[place] = 0
            shown[place] += " dropped"
            tray.fallen[dice[place]] = map(dropped, tray.fallen[dice[place]])
        return reduce(OPERATORS["+"], values), f"{{{', '.join(shown)}}}"

    return step


def _pool(pool: Pool) -> Step:
    numbers = parts(pool)
    if all(map(is_fixed, numbers)):
        return pool_step(settle(pool, _fixed_worth))
    steps = [step_for(number) for number in numbers]

    @lru_cache(maxsize=8)
    def settled(worths: tuple[Number, ...]) -> Step:
        return pool_step(settle_with(pool, worths))

    def step(tray: Tray) -> tuple[Number, str]:
        return settled(tuple([roll_number(tray)[0] for roll_number in steps]))(tray)

    return step

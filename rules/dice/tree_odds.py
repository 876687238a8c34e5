"""Works out the exact weights of a whole formula, using the same operators and functions that roll it."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial, reduce

from rules.dice.arithmetic import COMPARISONS, FUNCTIONS_OF_ONE, FUNCTIONS_OF_SEVERAL, OPERATORS, Number
from rules.dice.limits import MAX_DICE, TooManyDice
from rules.dice.pool import kept_ranks, settle_selections, settle_with
from rules.dice.pool_odds import PoolOdds, is_endless, without_hopeless
from rules.dice.steps import worth_without_dice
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
    parts,
)
from rules.dice.weights import WorkBudget, mapped, mixed, paired

Weights = Mapping[Number, int]

# These costs are in steps of a `WorkBudget`.
_NODE_COST = 40
_WHOLE_COST = 1
_FRACTION_COST = 20


def cost_of(*operands: Weights) -> int:
    has_fractions = any(type(value) is Fraction for weights in operands for value in weights)
    return _FRACTION_COST if has_fractions else _WHOLE_COST


def settling_cost(pool: Pool) -> int:
    """Return the budget steps that `settle` takes for a term.

    It grows with the square of the modifiers, because each condition is tried on the faces next to every target.
    """
    return 200 + 20 * len(pool.modifiers) + len(pool.modifiers) ** 2


class TreeOdds:
    def __init__(self, values: Mapping[str, int], budget: WorkBudget) -> None:
        self.worth = partial(worth_without_dice, values=values)
        self.budget = budget
        self.is_cut_off = False
        self.dice = 0.0

    def weights(self, node: Node) -> Weights:
        self.budget.spend(_NODE_COST)
        match node:
            case Constant() | SheetValue():
                return {self.worth(node): 1}
            case Pool():
                return self._pool(node)
            case Group():
                return self._group(node)
            case Brackets(inner) | Tagged(inner):
                return self.weights(inner)
            case Negated(inner):
                return self._of_one(lambda value: -value, inner)
            case Chain(first, rest):
                total = self.weights(first)
                for operator, operand in rest:
                    total = self._of_two(OPERATORS[operator], total, self.weights(operand))
                return total
            case Call(function, (argument,)):
                return self._of_one(FUNCTIONS_OF_ONE[function], argument)
            case Call(function, arguments):
                return reduce(partial(self._of_two, FUNCTIONS_OF_SEVERAL[function]), map(self.weights, arguments))
            case Comparison(left, comparison, right):
                holds = COMPARISONS[comparison]
                return self._of_two(lambda one, other: int(holds(one, other)), *map(self.weights, (left, right)))

    def _of_one(self, rule: Callable[[Number], Number], node: Node) -> Weights:
        weights = self.weights(node)
        return mapped(rule, weights, self.budget, 1 + cost_of(weights))

    def _of_two(self, rule: Callable[[Number, Number], Number], first: Weights, second: Weights) -> Weights:
        cost = _FRACTION_COST if rule is OPERATORS["/"] else cost_of(first, second)
        return paired(rule, first, second, self.budget, cost)

    def _listed(
        self, nodes: list[Node], tidy: Callable[[tuple[Number, ...]], tuple[Number, ...]]
    ) -> Mapping[tuple[Number, ...], int]:
        """Return the weight of each combination of the parts' values. `tidy` may merge those with the same result."""
        lists: Mapping[tuple[Number, ...], int] = {(): 1}
        value_cost = _WHOLE_COST
        for length, node in enumerate(nodes, start=1):
            weights = self.weights(node)
            value_cost = max(value_cost, cost_of(weights))
            cost = 6 + length * value_cost
            lists = paired(lambda some, one: tidy((*some, one)), lists, weights, self.budget, cost)
        return lists

    def _group(self, group: Group) -> Weights:
        selections = settle_selections(group.modifiers, self.worth)
        if not selections:
            return reduce(partial(self._of_two, OPERATORS["+"]), map(self.weights, group.members))

        def total(values: tuple[Number, ...]) -> Number:
            return reduce(OPERATORS["+"], (0, *values[kept_ranks(selections, len(values))]))

        lists = self._listed(list(group.members), partial(without_hopeless, selections))
        return mapped(total, lists, self.budget, _FRACTION_COST // 2 * len(group.members) + len(selections))

    def _pool(self, pool: Pool) -> Weights:
        """Return a dice term's weights. A term whose size is rolled, such as (1d4)d6, is a mixture of plain terms."""
        sizes = self._listed(parts(pool), tuple)
        self.budget.spend(len(sizes) * settling_cost(pool))
        terms = [(PoolOdds(settle_with(pool, worths), self.budget), share) for worths, share in sizes.items()]
        self.dice += max(term.expected_dice() for term, _ in terms)
        if self.dice > MAX_DICE:
            raise TooManyDice
        self.is_cut_off |= any(is_endless(term.rules) for term, _ in terms)
        weights = mixed([(term.weights(), share) for term, share in terms], self.budget)
        return dict(weights.items())

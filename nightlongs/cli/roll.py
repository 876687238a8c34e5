"""`nightlongs roll` rolls a formula and prints the result."""

from argparse import Namespace

from rules.dice.notation import parse
from rules.dice.roller import roll
from rules.dice.source import fair_dice


def run(arguments: Namespace) -> None:
    formula = parse(" ".join(arguments.words))
    throw = roll(formula, fair_dice).throw
    print(f"{formula.source}{f' ({formula.label})' if formula.label else ''}: {throw.result}")
    print(throw.working)

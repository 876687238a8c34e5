"""Compares rolling formulas with the d20 library, which overwrites lark and so needs an environment of its own."""

import asyncio
import subprocess
import sys

from scripts.benchmark.bench import Bench, judge, report

FORMULAS = ("1d20+5", "4d6kh3", "2d20kh1+1d4+3", "8d6")
# Each is given the text, remembers how it read it, and gives a total with the working in words.
OURS = """
from rules.dice import roller
from rules.dice.notation import parse
from rules.dice.source import fair_dice
roll = lambda text: roller.roll(parse(text), fair_dice, {}).throw.working
"""
D20_IN_WORDS = "import d20\nroll = lambda text: str(d20.roll(text))"
D20_TOTAL_ONLY = "import d20\nroll = lambda text: d20.roll(text).total"
TIMING = """
import sys, time, timeit
timer = timeit.Timer(lambda: roll(sys.argv[1]), timer=time.process_time)
print(2000 / min(timer.repeat(5, 2000)))
"""


async def _rate(python: str, setup: str, formula: str) -> float:
    return float(await asyncio.to_thread(lambda: subprocess.check_output([python, "-c", setup + TIMING, formula])))


async def formulas(bench: Bench) -> None:
    """Rolls a second of CPU, with no server; beside d20 if --d20 is given."""
    rollers = {"ours": (sys.executable, OURS)}
    if bench.d20:
        rollers |= {"d20_in_words": (bench.d20, D20_IN_WORDS), "d20_total_only": (bench.d20, D20_TOTAL_ONLY)}
    for formula in FORMULAS:
        runs = [{name: await _rate(*each, formula) for name, each in rollers.items()} for _ in range(bench.runs)]
        rates = report(formula, runs)
        for name in list(rates)[1:]:
            judge(f"{formula} beside {name}", rates["ours"] / rates[name], 1, 2, at_least=True)

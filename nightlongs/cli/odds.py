"""`nightlongs odds` prints the odds of a formula or a game's roll."""

from argparse import Namespace

import msgspec

from rules.dice.chances import percent
from rules.odds import odds_of, read_request

BAR_WIDTH = 40


def run(arguments: Namespace) -> None:
    odds = odds_of(*read_request(" ".join(arguments.words)))
    if arguments.json:
        chances = {str(outcome): str(chance) for outcome, chance in odds.chances.items()}
        print(msgspec.json.encode({"odds": chances, **({"note": odds.note} if odds.note else {})}).decode())
        return
    width, likeliest = max(len(str(outcome)) for outcome in odds.chances), max(odds.chances.values())
    for outcome, chance in odds.chances.items():
        print(f"{outcome:>{width}} {percent(chance):>4} {'#' * round(BAR_WIDTH * chance / likeliest)}")
    if odds.note:
        print(odds.note)

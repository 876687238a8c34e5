"""Mutates good input, and collects each distinct way in which a parser does anything but succeed or refuse.

The suite runs a few seeded rounds. FUZZ_SECONDS runs each parser for that long instead, from a new seed, and also
reports input that takes too long.
"""

import itertools
import os
import re
import signal
import time
import traceback
from copy import deepcopy
from random import Random

from rules.refusal import Refusal

SECONDS = float(os.environ.get("FUZZ_SECONDS", 0))
SLOWEST_CPU_SECONDS = 10
ODD_TEXT = [*"\0\t\n\r \\\"'<>&%{}", "\u00a0", "\u2028", "\u202e", "\ufeff", "²", "٣", "İ", "ß", "ſ", "🎲", "9" * 20]
ODD_VALUES = [None, True, 0, -1, 0.5, 1e-320, 1e6, 1e308, 2**31, 2**70, "", "nan", "1", "../x", "é" * 300, "\0", [], {}]


class TooSlow(BaseException):
    pass


def mutated_text(random, samples, words, longest):
    text = random.choice(samples)
    for _ in range(random.randint(1, 5)):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 1, 2, 8))
        word = random.choice(random.choice((words, words, words, ODD_TEXT, samples)))
        if random.random() < 0.03:
            # A long run of one thing is what shows up deep recursion and quadratic time.
            word += random.choice(["", *words])
            word *= random.choice((30, 30, 30, 300, 300, 300, longest // 2 // len(word)))
        text = text[:start] + random.choice((word, word, word, "")) + text[end:]
    return text[:longest]


def mutated_bytes(random, data):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        start, run = random.randrange(len(data)), random.choice((1, 1, 2, 4))
        data[start : start + run] = random.choice((random.randbytes(run), bytes(run), b"\xff" * run, b"\x0c", b"\x0e"))
    return bytes(data[: random.randrange(len(data))] if random.random() < 0.05 else data)


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def mutated_json(random, value):
    root = [deepcopy(value)]
    for _ in range(random.choice((1, 1, 2, 3))):
        places = list(_places(root))
        (holder, key), (other, other_key) = random.choice(places), random.choice(places)
        if holder is not root and random.random() < 0.2:
            del holder[key]
        else:
            holder[key] = deepcopy(random.choice((random.choice(ODD_VALUES), other[other_key])))
    return root[0]


def _too_slow(*_):
    raise TooSlow


def _briefly(case):
    return re.sub(r"(.{1,24}?)\1{19,}", lambda run: f"({run[1]})×{len(run[0]) // len(run[1])}", repr(case))[:1500]


def fuzz(make, parse, rounds):
    """`make` takes a `Random`, and gives one input for `parse`."""
    seed = int(os.environ.get("FUZZ_SEED") or (time.time() if SECONDS else 1))
    random, end, found, tried, accepted = Random(seed), time.monotonic() + SECONDS, {}, 0, 0
    usual_handler = signal.signal(signal.SIGVTALRM, _too_slow)
    for _ in itertools.takewhile(lambda _: time.monotonic() < end, itertools.count()) if SECONDS else range(rounds):
        case, tried = make(random), tried + 1
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, SLOWEST_CPU_SECONDS if SECONDS else 0)
            parse(case)
            accepted += 1
        except Refusal as refusal:
            assert str(refusal)
        except (Exception, TooSlow) as error:
            ours = [each for each in traceback.extract_tb(error.__traceback__) if "site-packages" not in each.filename]
            where = f"{type(error).__name__} at {ours[-1 - isinstance(error, TooSlow)]}"
            found[where] = min(report := f"{str(error)[:200]}\n{_briefly(case)}", found.get(where, report), key=len)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, usual_handler)
    print(f"Seed {seed}: {tried:,} tried, {accepted:,} accepted")
    assert not found, "\n\n".join(f"{where}: {report}" for where, report in found.items())
    assert accepted, "nothing got past the first check"

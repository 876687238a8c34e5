"""Python runs this in the browser tests' server and its workers, so that a test plays out the same way each time.

Ids and keys stay random, since the tests share one database. SIGUSR1 begins the dice's sequence again.
"""

import signal
from random import Random

from tests import repeatable

source = Random(1)
repeatable.seed_chance(source)
repeatable.count_forecasts()
signal.signal(signal.SIGUSR1, lambda *_: source.seed(1))

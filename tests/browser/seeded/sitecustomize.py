"""Python runs this when the browser tests' server starts, so that a test gets the same dice and characters each time.

Ids and keys stay random. SIGUSR1 begins the sequence again.
"""

import random
import secrets
import signal

source = random.Random(1)
secrets.randbelow, secrets.randbits = source.randrange, source.getrandbits
_seed = random.Random.seed
random.Random.seed = lambda self, a=None, version=2: _seed(self, source.random() if a is None else a, version)
signal.signal(signal.SIGUSR1, lambda *_: source.seed(1))

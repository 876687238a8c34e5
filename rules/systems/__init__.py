"""The registry of game systems. It is the only code outside a system's own folders that names one."""

from rules.play.system import AnySystem
from rules.refusal import Refusal
from rules.systems.freeform.system import Freeform
from rules.systems.gifted.system import Gifted
from rules.systems.monbuilder.system import MonBuilder
from rules.systems.nightlongs.system import Nightlongs

_ALL: tuple[AnySystem, ...] = (Nightlongs(), Gifted(), MonBuilder(), Freeform())
SYSTEMS = {system.id: system for system in _ALL}
DEFAULT_SYSTEM = _ALL[0]


def system_called(system_id: str) -> AnySystem:
    system = SYSTEMS.get(system_id.strip().lower())
    if system is None:
        raise Refusal(f"There is no game called {system_id[:40]!r}. The games are {', '.join(SYSTEMS)}.")
    return system

"""Django's PostgreSQL backend, made to take any text that SQLite takes.

PostgreSQL cannot hold NUL. It is sent as U+FFFD, which is how a browser shows it, and which matches no id or code.
"""

import json
import re
import time
from functools import partial
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb
from psycopg.types.string import StrDumperUnknown

CHECK_AFTER_SECONDS = 0.01
"""A connection is checked after it has been idle this long. No restart is quicker, and busy ones skip the check."""
# Escaped backslashes are matched too, so that text which only spells the escape is passed over.
_ESCAPES = re.compile(r"\\\\|\\u0000")


class TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\ufffd"))


def _as_json(value: object, encoder: type[json.JSONEncoder] | None) -> str:
    return _ESCAPES.sub(lambda found: found[0].replace("0000", "fffd"), json.dumps(value, cls=encoder))


class DatabaseOperations(operations.DatabaseOperations):
    def adapt_json_value(self, value: Any, encoder: Any) -> Any:
        return Jsonb(value, dumps=partial(_as_json, encoder=encoder))


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = DatabaseOperations
    is_kept = False
    """See `database.keep_own_connection`."""
    _last_used = 0.0

    @property
    def pool(self) -> Any:
        return None if self.is_kept else super().pool

    def close_if_health_check_failed(self) -> None:
        """Check the connection after each pause. Django checks once a request, but a kept connection outlives them."""
        rested, self._last_used = time.monotonic() - self._last_used, time.monotonic()
        if rested > CHECK_AFTER_SECONDS and self.connection and self.connection.autocommit:
            self.health_check_done = False
        super().close_if_health_check_failed()

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        parameters["context"].register_dumper(str, TextDumper)
        return parameters

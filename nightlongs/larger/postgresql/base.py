"""Django's PostgreSQL backend, made to take any text that SQLite takes.

PostgreSQL cannot hold NUL. It is sent as U+FFFD, which is how a browser shows it, and which matches no id or code.
"""

import json
import re
from functools import partial
from typing import Any

from django.db.backends.postgresql import base, operations
from psycopg.abc import Buffer
from psycopg.types.json import Jsonb
from psycopg.types.string import StrDumperUnknown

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

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        parameters["context"].register_dumper(str, TextDumper)
        return parameters

"""Keep secret links, such as invites and sign-in links, out of the server's output."""

import logging
import re

_SECRET = re.compile(r"""(/(?:j|host|link|tv|invite|reset)/|[?&](?:tv|code)=)[^/\s&?'"]+""")


class WithoutLinks(logging.Formatter):
    """A log formatter that hides the secret part of each link."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1[hidden]", super().format(record))

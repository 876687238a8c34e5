from typing import Any

from daphne.management.commands.runserver import Command as DaphneRunserver

from nightlongs.base.accounts.links import host_link
from nightlongs.preparation import prepare


class Command(DaphneRunserver):  # type: ignore[misc]
    """Daphne's reloading server. Installing Daphne as an app would load Twisted for every other command too."""

    def inner_run(self, *args: Any, **options: Any) -> None:
        prepare(to_serve=True)
        self.stdout.write(f"Sign in as the host: http://127.0.0.1:{self.port}{host_link()}")
        super().inner_run(*args, **options)

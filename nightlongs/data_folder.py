"""The folder that holds everything one install stores."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from django.core.files import locks

VARIABLE = "NIGHTLONGS_DATA_DIR"


def location() -> Path:
    return (
        Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("nightlongs", appauthor=False))
        .expanduser()
        .resolve()
    )


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Keeps two commands that start together from setting the folder up twice."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with (folder / "setup.lock").open("a") as file:
        locks.lock(file, locks.LOCK_EX)
        try:
            yield
        finally:
            locks.unlock(file)


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        with alone_in(folder):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                with draft.open("w") as file:
                    file.write(secrets.token_urlsafe(50))
                    file.flush()
                    os.fsync(file.fileno())
                draft.replace(path)
    return path.read_text().strip()

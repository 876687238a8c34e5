"""Where the data folder goes on Windows.

The usual place, AppData, is not safe. For a Python from the Microsoft Store, Windows redirects what is written there to
a private folder, and deletes that folder along with that Python. The user's home folder is never redirected.
"""

import sys
from pathlib import Path

NAME = "nightlongs-data"
"""The name is not plain `nightlongs`, because that folder may be a checkout of the code."""
REDIRECTED = "Packages/PythonSoftwareFoundation.*/LocalCache/Local/nightlongs"


def _last_changed(folder: Path) -> float:
    return max(path.stat().st_mtime for path in (folder / "secret-key", *folder.glob("nightlongs.sqlite3*")))


def data_folder(home: Path, local_app_data: Path) -> Path:
    """Return the data folder, after moving there the one that version 0.1.0 kept in AppData, if there is one."""
    folder = home / NAME
    if folder.exists():
        return folder
    # A Store Python sees its redirected folder at the ordinary path too. The real path is first, so it wins the tie.
    places = [*local_app_data.glob(REDIRECTED), local_app_data / "nightlongs"]
    found = [place for place in places if (place / "secret-key").exists()]
    if not found:
        return folder
    latest = max(found, key=_last_changed)
    try:
        latest.rename(folder)
    except OSError:
        # Either another command has just moved it, or it is in use and the next start will try again.
        return folder if folder.exists() else latest
    print(f"The data folder has moved from {latest} to {folder}.", file=sys.stderr)
    return folder

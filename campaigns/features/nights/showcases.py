"""Loads the fully written adventures that come with some settings."""

from functools import cache

import msgspec
from msgspec.structs import replace

from campaigns.features.lore.public_settings import shipped
from campaigns.features.nights.adventure import Adventure


def showcase(setting_id: str) -> Adventure | None:
    return _showcases().get(setting_id)


@cache
def _showcases() -> dict[str, Adventure]:
    paths = {path.parent.name: path for path in shipped.FOLDER.glob("*/showcase.toml")}
    return {
        key: replace(msgspec.toml.decode(path.read_bytes(), type=Adventure), setting=key) for key, path in paths.items()
    }

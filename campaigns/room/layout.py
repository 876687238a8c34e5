from campaigns.table.panels import Panel
from campaigns.table.sight import Sight


def panels(sight: Sight) -> list[Panel]:
    room, is_gm = sight.room, sight.viewer.is_gm
    return [
        Panel("pause", "room/safety.pause", (room.paused, is_gm)),
        Panel("boundaries", "room/safety.boundaries", (room.boundaries, is_gm)),
        Panel("music", "room/music.music", (room.playing, room.tracks, is_gm)),
        Panel("real-dice", "room/dice.allowed", (room.real_dice, is_gm)),
    ]

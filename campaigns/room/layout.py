from campaigns.table.view.panels import Panel
from campaigns.table.view.visibility import VisibleTable


def panels(visible: VisibleTable) -> list[Panel]:
    room, is_gm = visible.room, visible.viewer.is_gm
    return [
        Panel("pause", "features/safety/safety.pause", (room.paused, is_gm)),
        Panel("boundaries", "features/safety/safety.boundaries", (room.boundaries, is_gm)),
        Panel("music", "features/music/music.music", (room.playing, room.tracks, is_gm)),
        Panel("real-dice", "features/real_dice/dice.allowed", (room.real_dice, is_gm)),
    ]

from campaigns.table.panels import Panel
from campaigns.table.sight import Sight


def panels(sight: Sight) -> list[Panel]:
    return [Panel("map-bar", "maps/bar.bar", (sight.map, sight.viewer.is_gm))]

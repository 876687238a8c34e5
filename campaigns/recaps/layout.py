from campaigns.table.panels import Panel
from campaigns.table.sight import Sight


def panels(sight: Sight) -> list[Panel]:
    return []

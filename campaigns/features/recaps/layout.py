from campaigns.table.view.panels import Panel
from campaigns.table.view.visibility import VisibleTable


def panels(visible: VisibleTable) -> list[Panel]:
    return []

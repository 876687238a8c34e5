"""Dice that are rolled by hand and typed in."""

from campaigns.feature import Feature
from campaigns.features.real_dice.commands import AllowRealDice
from campaigns.features.real_dice.rolling import apply_with_faces
from campaigns.features.real_dice.state import RealDiceRule
from campaigns.table.view.panels import Panel
from campaigns.table.view.visibility import VisibleTable


def panels(visible: VisibleTable) -> list[Panel]:
    return [
        Panel("real-dice", "features/real_dice/dice.allowed", (visible[RealDiceRule].allowed, visible.viewer.is_gm))
    ]


FEATURE = Feature(
    state=RealDiceRule,
    commands=(AllowRealDice,),
    apply_with_faces=apply_with_faces,
    panels=panels,
    slots="features/real_dice/slots.jinja",
    scripts=["features/real_dice/asking"],
    styles=["features/real_dice/asking"],
)

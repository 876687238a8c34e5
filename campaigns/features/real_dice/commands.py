"""The GM's switch for real dice."""

from campaigns.features.real_dice.state import RealDiceRule
from campaigns.table.engine.draft import Draft
from rules.play.command import Command


class AllowRealDice(Command, frozen=True, tag="allow_real_dice"):
    undoable = False

    allow: bool

    def apply(self, play: Draft) -> None:
        if self.allow != play[RealDiceRule].allowed:
            play[RealDiceRule] = RealDiceRule(self.allow)
            play.tell("options", "{actor} allows real dice." if self.allow else "{actor} puts the real dice away.")

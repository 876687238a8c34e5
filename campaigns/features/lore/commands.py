"""Commands that add lore's lines to the log. A socket cannot send them: views do, after checking access to the page."""

from msgspec.structs import replace

from campaigns.features.lore.text.tables import RandomTable
from campaigns.table.engine.draft import Draft
from rules.dice.notation import parse
from rules.dice.roller import roll
from rules.play.command import Command
from rules.play.lines import EVERYONE, GMS, Line, Shown


class Announce(Command, frozen=True):
    allowed = "players"

    lines: tuple[Line, ...]

    def apply(self, play: Draft) -> None:
        play.lines += self.lines


class AnnounceImport(Command, frozen=True):
    """Tell browsers that pages were imported. It needs no seat, because an import may come from the command line."""

    allowed = "newcomers"

    changes_what_players_read: bool

    def apply(self, play: Draft) -> None:
        play.lines += (Line("lore", "", EVERYONE if self.changes_what_players_read else GMS),)


class RollOnTable(Command, frozen=True):
    allowed = "anyone"

    table: RandomTable
    shown: Shown

    def apply(self, play: Draft) -> None:
        rolled = roll(parse(self.table.formula), play.dice)
        rows = (words for least, most, words in self.table.rows if least <= rolled.total <= most)
        result = next(rows, f"nothing is listed for {rolled.total}")
        words = "{actor} rolls for {title}: {result}"
        throws = (replace(rolled.throw, role="lookup"),)
        play.tell("roll", words, title=self.table.title, result=result[:1000], throws=throws, shown=self.shown)

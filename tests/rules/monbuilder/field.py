"""The arena on a map. Places are given as cells."""

from msgspec.structs import replace

from rules.systems.monbuilder.sheet import Augment
from tests.rules.monbuilder.arena import SYSTEM, Arena

FLY, SWIM, DIG = (Augment(name=each, grants=each) for each in ("fly", "swim", "dig"))


class Field(Arena):
    """Ash is at (2, 2), the Ogre at (12, 2) and Bo at (0, 15)."""

    def __init__(self, ash=None, ogre=None, bo=None, grid="square", side=16):
        super().__init__(ash, ogre, bo)
        self.do("gm", "add_map", across=side, down=side, grid=grid)
        self.map = self.state.game.atlas.preparing
        for member, cell in ((self.ash, (2, 2)), (self.ogre, (12, 2)), (self.bo, (0, 15))):
            self.build("place_tokens", members=[member], at=self.board.scene.nearest_to(self.grid.centre(cell), 1 / 2))
        self.do("gm", "show_map", map=self.map)

    @property
    def board(self):
        return self.state.game.boards[self.map]

    @property
    def grid(self):
        return self.board.scene.grid

    def build(self, command, **fields):
        return self.do("gm", command, map=self.map, **fields)

    def paint(self, cells, **patch):
        self.build("paint_ground", points=[self.grid.centre(cell) for cell in cells], **patch)

    def stripe(self, *columns, **patch):
        self.paint([(column, row) for column in columns for row in range(16)], **patch)

    def wall(self, *points, kind="wall"):
        self.build("draw_walls", points=points, kind=kind)

    def moving(self, member, cell):
        return {"map": self.map, "to": {member: self.grid.standing(cell, self.board.tokens[member].size)}}

    def put(self, member, cell, **token):
        self.do("gm", "move_tokens", freely=True, **self.moving(member, cell))
        if token:
            self.build("set_token", members=[member], **token)

    def go(self, cell, way="", member=None, by="ana"):
        """Gives what is told of the move, without any change of turn."""
        entry = self.do(by, "move_tokens", way=way, **self.moving(member or self.ash, cell))
        return self.heard("ana", replace(entry, lines=[line for line in entry.lines if line.kind != "turn"]))

    def cannot_go(self, cell, way="", member=None, by="ana"):
        return self.refused(by, "move_tokens", way=way, **self.moving(member or self.ash, cell))

    def ways(self, member=None):
        """For each way, the band of each cell."""
        ways = SYSTEM.footwork.ways(self.state.game, self.board)[member or self.ash]
        return {way.key: {cell: label for label, cells in way.bands for cell in cells} for way in ways}

    def takes(self, cell, way="foot"):
        return self.ways()[way].get(cell, "").partition(":")[0]

    def where(self, member=None):
        return self.board.cell_of(member or self.ash), self.board.tokens[member or self.ash].altitude

    @property
    def actions(self):
        return self[self.ash].status.actions

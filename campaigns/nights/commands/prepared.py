"""Commands that views give with what they have worked out. None is for sockets."""

from msgspec.structs import replace

from campaigns.nights.adventure import Adventure
from campaigns.nights.commands.running import marked, note_progress, under_way
from campaigns.nights.fights import Combatant
from campaigns.nights.planning import checked, scene_in
from campaigns.nights.state import Progress
from campaigns.table.draft import Draft
from rules.play import arriving, casting
from rules.play.command import Command
from rules.play.commands.fight import StartFight
from rules.refusal import Refusal
from rules.words import folded, listed


class PlanNight(Command, frozen=True):
    adventure: Adventure

    def apply(self, play: Draft) -> None:
        if play.nights.is_running:
            raise Refusal("A night is under way. End it before making another.")
        adventure = checked(self.adventure)
        play.nights = replace(play.nights, adventure=adventure, locked=(), progress=Progress(), clues=())
        play.tell("plan", "{actor} plans “{title}”.", title=adventure.title, shown="gm")


class RevisePlan(Command, frozen=True):
    was: Adventure
    adventure: Adventure
    lock: str = ""

    def apply(self, play: Draft) -> None:
        nights = play.nights
        if nights.adventure != self.was:
            raise Refusal("The plan changed while that was being worked out. Try again.")
        adventure = checked(self.adventure)
        locked = marked(nights.locked, self.lock) if self.lock else nights.locked
        title = adventure.title if nights.is_running else ""
        play.nights = replace(nights, adventure=adventure, locked=locked, title=title)
        play.tell("plan", "{actor} changes the night’s plan.", shown="gm")


class LockPart(Command, frozen=True):
    part: str
    locked: bool

    def apply(self, play: Draft) -> None:
        play.nights = replace(play.nights, locked=marked(play.nights.locked, self.part, among=self.locked))


class StartPreparedFight(Command, frozen=True):
    scene: str
    foes: tuple[Combatant, ...]

    def apply(self, play: Draft) -> None:
        scene = scene_in(under_way(play).scenes, self.scene)
        # Someone who has been fought before comes back as themselves, not as a numbered twin.
        leader = folded(self.foes[0].character.name) if scene.fight and scene.fight.leader else None
        for member in play.game.cast.values():
            if member.side == "foe" and not member.leader and folded(member.name) == leader:
                casting.remove_member(play, member.id)
        foes = []
        for foe in self.foes:
            character = replace(foe.character, name=casting.numbered_names(play, foe.character.name, 1)[0])
            foes.append(casting.add_member(play, character, "foe", health=foe.health, gm_notes=foe.notes))
        template = "{names} appears." if len(foes) == 1 else "{names} appear."
        play.tell("cast", template, who=foes[0], names=listed(foe.name for foe in foes))
        party = [member for member in play.game.cast.values() if member.is_played]
        StartFight((*(member.id for member in (*party, *foes)), *arriving.foes_at_hand(play.game))).apply(play)
        note_progress(play, fought=marked(play.nights.progress.fought, scene.id))

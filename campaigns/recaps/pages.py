"""A recap is an ordinary lore page, which only the GM can read until they share it."""

import re
from itertools import count

from campaigns.lore import changing
from campaigns.lore.models import Page
from campaigns.lore.shelf import Shelf
from campaigns.lore.text.note import Labels
from campaigns.recaps.commands.noting import NoteRecap
from campaigns.recaps.night import lately, night_ending_at
from campaigns.recaps.state import Recaps
from campaigns.recaps.writing import recap_of
from campaigns.views.access import Visit
from rules.refusal import Refusal
from rules.words import one_line

TAG = "recap"


def latest_recap(here: Visit) -> Page | None:
    """If the viewer may read it."""
    return Shelf(here.campaign_id, here.viewer).pages().filter(id=here.state.recaps.page).first()


def _free_title(here: Visit, night_title: str) -> str:
    name = one_line(re.sub(r"[\[\]|#^/\\]", " ", night_title or here.state.details.name))
    title = f"Recap: {name}"[: changing.TITLE_LENGTH - 10]
    # Among the GM's own pages, since a number would otherwise betray a player's private note.
    pages = Page.objects.filter(campaign=here.campaign_id, author="", state=Page.State.LIVE, title__startswith=title)
    taken = set(pages.values_list("title", flat=True))
    tries = (f"{title} ({number})" if number > 1 else title for number in count(1))
    return next(each for each in tries if each not in taken)


def write_recap(here: Visit) -> None:
    """Of the last night that ended, unless it has one."""
    night_end, was = lately(here.campaign_id, here.snapshot.number).night_end, here.state.recaps
    if not night_end:
        raise Refusal("No night has ended lately. End the night, and its recap is written for you.")
    if was.night_end == night_end and latest_recap(here):
        return
    night = night_ending_at(here.campaign_id, night_end)
    players = {seat.id: seat.name for seat in here.state.seats.values() if seat.role == "player"}
    edit = changing.Edit(_free_title(here, night.title), recap_of(night, players), Labels(tags=(TAG,)))
    page = changing.create(here, edit, shared=False)
    try:
        here.perform(NoteRecap(was, Recaps(page.id, night_end)))
    except Refusal:
        # Another of the GM's screens got there first.
        page.delete()

"""Deleting things, and bringing them back within 30 days."""

import pytest

from campaigns import seating
from campaigns.features.lore.models import Attachment, Page, Passage, Picture
from campaigns.features.music.commands import PlayMusic
from campaigns.features.music.models import Recording
from campaigns.features.music.state import Music
from campaigns.models import Campaign
from campaigns.table.engine.commands.chat import Say
from campaigns.table.engine.commands.seats import SetRole
from characters import models as characters
from rules.refusal import Refusal
from tests.features.lore.wiki import Wiki
from tests.trash.test_uploads import SOUND, rows, send
from tests.web.visitors import browser, link_in


def test_only_a_gm_reaches_storage_or_deletes_or_restores(at):
    track = send(at, "track").text
    at.gm.post(f"{at.table}tracks/{track}/delete")
    others = (at.ana, at.sam, at.stranger)
    for client in others:
        answers = [client.post(at.table + path) for path in ("delete", "storage/make-room", f"tracks/{track}/restore")]
        assert {each.status_code for each in (*answers, client.get(f"{at.table}storage"))} == {404}
    at.gm.post(f"{at.table}delete")
    assert [client.post(f"{at.table}restore").status_code for client in others] == [404] * 3
    assert not any("Night Train" in client.get("/").text for client in others)


def test_a_deleted_campaign_admits_nobody_and_comes_back_as_it_was(at, after):
    seat_link, tv_link = seating.seat_link(at.id, at.seat("Ana")), link_in(at.gm.get(f"{at.table}tv"))
    before = at.state

    def statuses():
        seated = [client.get(at.table + path) for client in (at.gm, at.ana) for path in ("", "log", "lore/")]
        linked = [browser().get(path, follow=True) for path in (at.invite, seat_link, tv_link, f"{tv_link}invite")]
        return {each.status_code for each in (*seated, *linked)}

    assert at.gm.post(f"{at.table}delete").url == "/"
    assert (statuses(), browser().post(at.invite, {"name": "Late"}).status_code) == ({404}, 404)
    with pytest.raises(Refusal, match="do not have a seat"):
        at.perform("GM", Say("Anyone?"))
    after(29.5)
    assert "1 day left" in at.gm.get("/").text
    assert at.gm.post(f"{at.table}restore").url == at.table
    assert (statuses(), at.state) == ({200}, before)
    assert at.gm.post(f"{at.table}restore").status_code == 404


def test_either_gm_can_bring_it_back(at):
    at.perform("GM", SetRole(at.seat("Ben").id, "gm"))
    at.gm.post(f"{at.table}delete")
    assert at.ben.post(f"{at.table}restore").url == at.table


def test_after_thirty_days_nothing_is_left_of_it(at, after, on_disk):
    other = at.gm.post("/", {"name": "Other"}).url
    page = Wiki(at).write("gm", "Inn", f"![[{send(at, 'lore').text}]]")
    send(at, "track")
    at.gm.post(f"{at.table}delete")
    after(30.1, sweeping=False)
    assert at.gm.post(f"{at.table}restore").status_code == 404
    after(31)
    assert (on_disk(), rows(), Page.objects.count(), Passage.objects.filter(page=page).count()) == ([], 0, 0, 0)
    assert [each.get_absolute_url() for each in Campaign.objects.all()] == [other]


def test_a_track_comes_back_with_its_name_and_sound(at, after, on_disk):
    track = send(at, "track").text
    before = at.state[Music].tracks
    at.gm.post(f"{at.table}tracks/{track}/delete")
    after(29)
    assert (at.state[Music].tracks, "Bring back a" in at.gm.get(f"{at.table}storage").text) == ((), True)
    assert [at.gm.post(f"{at.table}tracks/{track}/restore").status_code for _ in range(2)] == [302, 404]
    after(90)
    at.perform("GM", PlayMusic(track))
    assert (at.state[Music].tracks, at.ana.get(f"{at.table}tracks/{track}").content) == (before, SOUND)
    at.gm.post(f"{at.table}tracks/{track}/delete")
    after(121)
    assert (on_disk(), Recording.objects.count()) == ([], 0)


def test_a_character_comes_back_to_its_owner_alone(at, after, monkeypatch):
    at.ana.post(f"{at.table}cast/{at.mika}/keep")
    address = f"/characters/{characters.KeptCharacter.objects.get().id}"
    at.ana.post(f"{address}/delete")
    assert (at.ana.get(f"{address}/edit").status_code, "Mika" in at.ana.get(f"{at.table}kept").text) == (404, False)
    after(29)
    assert "Bring back Mika Storm" in at.ana.get("/characters/").text
    assert [each.post(f"{address}/restore").status_code for each in (at.gm, at.stranger)] == [404, 404]
    with monkeypatch.context() as patch:
        patch.setattr(characters, "MOST_KEPT", 0)
        assert "can hold 0 characters" in at.ana.post(f"{address}/restore").text
    at.ana.post(f"{address}/restore")
    assert at.ana.get(f"{address}/edit").status_code == 200
    at.ana.post(f"{address}/delete")
    after(60)
    assert not characters.KeptCharacter.with_deleted.exists()


def test_a_page_waits_thirty_days_from_its_deletion_and_takes_only_its_own_pictures(at, after, on_disk):
    wiki = Wiki(at)
    own, shared, in_history, unplaced = (f"![[{send(at, 'lore').text}]]" for _ in range(4))
    page = wiki.write("gm", "Inn", f"Xyzzy {own} {shared} {in_history}")
    wiki.edit("gm", wiki.write("gm", "Road", shared + in_history), shared + in_history, shared)
    after(100)
    wiki.post("gm", f"{page}/delete")
    after(129)
    wiki.post("gm", f"{page}/undelete")
    # A GM's picture is two files: the copy that pages show, and the original that an export gives back.
    assert (wiki.found("gm", "xyzzy"), len(on_disk())) == (["Inn"], 4 * 2)
    wiki.post("gm", f"{page}/delete")
    after(160)
    assert (wiki.post("gm", f"{page}/undelete").status_code, len(on_disk())) == (404, 3 * 2)
    for model in (Picture, Attachment):
        assert {f"![[{each.file_name}]]" for each in model.objects.all()} == {shared, in_history, unplaced}
    assert not Passage.objects.filter(page=page).exists()

"""A restore brings back the game, and not the links, sign-ins and roles that have been taken away since."""

import copy
import shutil
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from nightlongs.backups import access
from tests.access.wire import Visitor, link_shown, people_at, seat_of
from tests.server import Server
from tests.trash.test_backups import run

OLD_PASSWORD, NEW_PASSWORD = "a quiet owl flew", "a louder owl flew"


def path_shown(response):
    return urlsplit(link_shown(response)).path


class Install:
    def __init__(self, folder):
        self.folder, self.server = folder, Server(folder)

    def seat_up(self, players):
        (self.campaign,) = self.server.demo("--players", players)
        self.table = self.campaign["table"]
        self.links = [person["sign_in"] for person in (self.campaign["gm"], *self.campaign["players"])]
        self.seats = [seat_of(person) for person in (self.campaign["gm"], *self.campaign["players"])]
        return people_at(self.server, self.campaign)

    def visitor(self, link=None):
        return Visitor(self.server, link)

    def back_up(self):
        return Path(run(self.folder, "backup").split()[-1])

    @contextmanager
    def stopped(self):
        self.server.kill()
        yield
        self.server.start()

    def restore(self, backup):
        with self.stopped():
            return run(self.folder, "restore", backup)

    def do(self, person, command, **fields):
        socket = person.socket(self.campaign["socket"])
        assert "ack" in socket.do(command, **fields)
        socket.drop()

    def replace_link(self, person, seat, link=1):
        return path_shown(person.post(f"{self.table}seats/{seat}", link=link))

    def opens(self, *paths):
        return [self.visitor().request(path).status != 404 for path in paths]

    def seated(self, *people):
        return [person.request(self.table).status == 200 for person in people]

    def is_gm(self, *people):
        return [person.request(f"{self.table}invite").status == 200 for person in people]


@pytest.fixture
def install(tmp_path):
    running = Install(tmp_path / "data")
    yield running
    running.server.kill()


class Changed(Install):
    """Every way in was changed after a backup, which was then restored."""

    def change_everything(self):
        self.gm, self.lost_phone, self.removed, self.signed_out, self.member, self.demoted, self.same = self.seat_up(6)
        self.host, self.other_gm, self.member_elsewhere = self.visitor(self.server.host_link), *self.visitors(2)
        gm, host, table = self.gm, self.host, self.table
        self.do(gm, "set_role", seat=self.seats[5], role="gm")
        assert self.member.post("/account", username="mo", password=OLD_PASSWORD).status == 302
        assert self.member_elsewhere.post("/sign-in", username="mo", password=OLD_PASSWORD).status == 302
        self.gm_invite, self.reset_link = (
            path_shown(host.post("/gms")),
            path_shown(host.post("/passwords", username="mo")),
        )
        assert self.other_gm.post(path_shown(host.post("/gms")), name="Oz").status == 302
        self.old_links = [path_shown(gm.request(table + each)) for each in ("invite", "tv")]
        self.old_links += [self.links[0], self.links[1], self.links[2], self.gm_invite]
        backup = self.back_up()

        self.do(gm, "say", text="After the backup")
        self.new_links = [path_shown(gm.post(table + each)) for each in ("invite", "tv")]
        self.new_links += [self.replace_link(gm, self.seats[0]), self.replace_link(gm, self.seats[1])]
        self.new_phone = self.visitor(self.new_links[-1])
        self.do(gm, "remove_seat", seat=self.seats[2])
        self.do(gm, "set_role", seat=self.seats[5], role="player")
        assert copy.deepcopy(self.signed_out).post("/sign-out").status == 302
        assert self.member.post("/account", username="mo", old=OLD_PASSWORD, password=NEW_PASSWORD).status == 302
        assert host.post(host.request("/gms").text.split('/dismiss"')[0].rpartition('"')[2] + "/dismiss").status == 302
        assert self.visitor().post(self.gm_invite, name="Pat").status == 302
        self.printed = self.restore(backup)

    def visitors(self, count):
        return [self.visitor() for _ in range(count)]


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    install = Changed(tmp_path_factory.mktemp("access") / "data")
    try:
        install.change_everything()
        yield install
    finally:
        install.server.kill()


def test_the_game_goes_back_and_says_so(changed):
    log = changed.same.request(changed.campaign["log"]).text
    assert ("After the backup" in log, "A backup has been restored" in log) == (False, True)
    assert "still do not work" in changed.printed


def test_replaced_links_stay_dead_and_their_replacements_work(changed):
    assert changed.opens(*changed.old_links) == [False] * 6
    assert changed.opens(*changed.new_links, changed.links[6]) == [True] * 5


def test_devices_that_were_shut_out_stay_out_and_the_rest_keep_their_seats(changed):
    assert (
        changed.seated(changed.lost_phone, changed.removed, changed.signed_out, changed.member_elsewhere) == [False] * 4
    )
    assert changed.seated(changed.gm, changed.new_phone, changed.member, changed.same) == [True] * 4


def test_a_removed_seat_waits_for_the_gm_to_give_it_back(changed):
    assert "Seat Player 2" in changed.gm.request(f"{changed.table}invite").text


def test_an_old_password_and_its_reset_link_stay_dead(changed):
    def signs_in(password):
        return changed.visitor().post("/sign-in", username="mo", password=password).status == 302

    assert "has been used" in changed.visitor().request(changed.reset_link).text
    assert (signs_in(OLD_PASSWORD), signs_in(NEW_PASSWORD)) == (False, True)


def test_former_gms_stay_former(changed):
    assert (changed.is_gm(changed.gm, changed.demoted), changed.seated(changed.demoted)) == ([True, False], [True])
    assert changed.other_gm.post("/", name="A new campaign").status == 404


def test_undoing_a_restore_shuts_out_nobody_who_came_after_the_backup(install):
    (gm,) = install.seat_up(0)
    backup, newcomer = install.back_up(), install.visitor()
    assert newcomer.post(path_shown(gm.request(f"{install.table}invite")), name="Nia").status == 302
    kept = install.restore(backup).split()[-1]
    assert install.seated(gm) == [True]
    assert "Nia" not in gm.request(install.table).text
    install.restore(kept)
    assert install.seated(gm, newcomer) == [True, True]


def test_a_table_handed_to_a_newcomer_stays_theirs(install):
    (gm,) = install.seat_up(0)
    backup, heir = install.back_up(), install.visitor()
    assert heir.post(path_shown(gm.request(f"{install.table}invite")), name="Nia").status == 302
    install.do(gm, "set_role", seat=heir.request(f"{install.table}page").text.split("-")[0], role="gm")
    install.do(heir, "rename_seat", seat=install.seats[0], name="Gus")
    install.do(heir, "set_role", seat=install.seats[0], role="player")
    install.restore(backup)
    assert (install.is_gm(heir, gm), install.seated(gm)) == ([True, False], [True])


def test_a_backup_from_before_the_record_began_revives_no_link(install):
    gm, _ = install.seat_up(1)
    backup = install.back_up()
    new_link = install.replace_link(gm, install.seats[1])
    with install.stopped():
        shutil.rmtree(install.folder / "access")
        run(install.folder, "restore", backup)
    assert install.opens(install.links[1], new_link) == [False, True]


def test_a_new_machine_that_is_given_the_record_keeps_a_closed_table_closed(install, tmp_path):
    (gm,) = install.seat_up(0)
    backup, invite = install.back_up(), path_shown(gm.request(f"{install.table}invite"))
    install.do(gm, "set_door", open=False)
    install.back_up()
    with install.stopped():
        install.server.data_dir = tmp_path / "new"
        shutil.copytree(install.folder / "access", tmp_path / "new/access")
        run(tmp_path / "new", "restore", backup)
    assert "closed to newcomers" in install.visitor().post(invite, name="Nia").text


@pytest.mark.sqlite
@pytest.mark.parametrize("fate", ["damaged", "lost"])
def test_links_stay_replaced_when_the_database_is_past_reading(install, fate):
    gm, lost_phone = install.seat_up(1)
    backup = install.back_up()
    new_link = install.replace_link(gm, install.seats[1])
    install.server.process.terminate()
    install.server.process.wait()
    with install.stopped():
        for path in install.folder.glob("nightlongs.sqlite3*"):
            path.unlink()
        if fate == "damaged":
            (install.folder / "nightlongs.sqlite3").write_bytes(b"not a database" * 1000)
        else:
            run(install.folder, "demo", "--players", 0)
        run(install.folder, "restore", backup)
    assert install.opens(install.links[1], new_link) + install.seated(lost_phone, gm) == [False, True, False, True]


def test_the_record_leads_from_any_earlier_terms_to_the_newest_and_keeps_no_old_password():
    history = access.History()
    terms = [access.AccountAccess(1, "mo", password, None, False, False) for password in ("one", "two", "one", "three")]
    for count, now in enumerate(terms, 1):
        history.advance_to(access.Access(accounts={1: now}))
        assert {history.newest(earlier) for earlier in terms[:count]} == {now}
    assert set(history.replaced.values()) == {terms[-1]}

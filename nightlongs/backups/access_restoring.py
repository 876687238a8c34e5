"""Keep a restore from undoing changes to who may get in.

Replaced links, ended sign-ins and old passwords stay dead, and whoever holds a seat keeps it.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management.color import no_style
from django.db import connection
from msgspec.structs import replace

from campaigns import seating
from campaigns.models import Campaign, Sitting
from campaigns.table.engine.commands.seats import SetRole
from campaigns.table.engine.draft import Draft
from campaigns.table.engine.seat import Seat
from campaigns.table.installed import declared
from nightlongs.backups import access
from nightlongs.backups.access import Access, CampaignAccess, History, SeatAccess
from nightlongs.base.accounts.models import GmInvite, User
from rules.play.character import COLOURS
from rules.play.command import Command
from rules.play.game import next_position
from rules.words import folded


class SetAccess(Command, frozen=True):
    """Give a restored table its newest links and roles. This is not for sockets."""

    allowed = "newcomers"
    undoable = False

    campaign: CampaignAccess
    seats: tuple[SeatAccess, ...]

    def apply(self, play: Draft) -> None:
        play.tell("door", "A backup has been restored. Links and roles that were changed after it stay changed.")
        play.update_details(invite=self.campaign.invite, open=self.campaign.open)
        counts = dict(self.campaign.links)
        for kind, field in declared("link_counter"):
            if kind.key in counts:
                play[kind] = replace(play[kind], **{field: counts[kind.key]})
        # GMs go first, because a table is never left without one.
        for wanted in sorted(self.seats, key=lambda each: each.role != "gm"):
            position = next_position(each.position for each in play.seats.values())
            seat = play.seats.get(wanted.id) or Seat(wanted.id, position, f"GM {position}", "gm", COLOURS[0])
            name = "Former GM" if folded(seat.name) == "gm" and wanted.role != "gm" else seat.name
            play.put_seat(seat, name=name, link=wanted.link, handed_back=wanted.handed_back)
            SetRole(seat.id, wanted.role).apply(play)


def _newest_seats(campaign_id: str, restored: Access, history: History) -> dict[str, SeatAccess]:
    """Work out each seat's newest link and role.

    A removed seat comes back with its characters, but nobody can enter it until the GM gives it to them.
    """
    old, latest = restored.seats.get(campaign_id, {}), history.latest.seats.get(campaign_id, {})
    seats = {key: history.newest(seat) for key, seat in old.items()}
    # A backup may be older than the history, but links are counted, so a higher number is newer.
    seats |= {key: seat for key, seat in latest.items() if key in seats and seat.link > seats[key].link}
    if not any(seat.role == "gm" and not seat.removed for seat in seats.values()):
        # The table was handed over to someone who sat down after the backup was made.
        seats |= {key: seat for key, seat in (latest or old).items() if seat.role == "gm"}
    return seats


def _update_campaign(old: CampaignAccess, restored: Access, history: History) -> None:
    new, latest = history.newest(old), history.latest.campaigns.get(old.id, old)
    counts = dict(new.links)
    if latest.invite > new.invite or any(count > counts.get(key, 0) for key, count in latest.links):
        new = latest
    seats = _newest_seats(old.id, restored, history)
    if (new, seats) != (old, restored.seats.get(old.id, {})):
        Campaign.objects.filter(id=old.id).update(invite_code=new.invite_code)
        seating.perform(old.id, None, SetAccess(new, tuple(seats.values())))
        # With no claims left, the GM's invite panel lists these seats as waiting for their people.
        Sitting.objects.filter(campaign=old.id, seat__in=[key for key, seat in seats.items() if seat.removed]).delete()


def _update_accounts(restored: Access, history: History) -> None:
    for old in restored.accounts.values():
        if (new := history.newest(old)) != old:
            user = User.objects.filter(id=old.id)
            user.update(password=new.password, last_login=new.last_login, runs_games=new.runs_games)
            if not User.objects.filter(username=new.username or "").exists():
                user.update(username=new.username)


def _keep_newer_sign_ins(latest: Access, made: datetime) -> None:
    """Let in those who came after the backup, or a GM who replaced their own link would be locked out."""
    now, lifetime = access.in_database(), timedelta(seconds=settings.SESSION_COOKIE_AGE)
    for user_id, campaign_id, seat_id, link, chosen in latest.sittings:
        account = latest.accounts.get(user_id)
        seat = now.seats.get(campaign_id, {}).get(seat_id)
        if account and seat and chosen >= made and (link == seat.link or not seat.handed_back):
            fields = {name: getattr(account, name) for name in account.__struct_fields__}
            User.objects.bulk_create([User(**fields)], ignore_conflicts=True)
            # Another machine may have given the same id to someone else. Even a guest's password is unique.
            if User.objects.filter(id=user_id, password=account.password).exists():
                sitting = Sitting(user_id=user_id, campaign_id=campaign_id, seat=seat_id, link=link, chosen=chosen)
                Sitting.objects.bulk_create([sitting], ignore_conflicts=True)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [User]):
            cursor.execute(statement)
    # A session is tied to its account's password, so it can admit nobody else.
    sessions = [Session(key, data, end) for key, (data, end) in latest.sessions.items() if end - lifetime >= made]
    Session.objects.bulk_create(sessions, ignore_conflicts=True)


def carry_over(made: datetime) -> bool:
    """Update a database that was restored from a backup made then. Return whether this data folder knew it."""
    history, restored = access.load(), access.in_database()
    if history is None:
        return False
    for key in history.ended_keys & restored.sessions.keys():
        Session.objects.filter(session_key=key).delete()
    GmInvite.objects.filter(key__in=history.ended_keys & restored.gm_invites).delete()
    _update_accounts(restored, history)
    for campaign in restored.campaigns.values():
        _update_campaign(campaign, restored, history)
    _keep_newer_sign_ins(history.latest, made)
    return True


def start_from_here() -> None:
    """Take the restored database as the latest seen, so that what it lacks does not count as having been ended."""
    history = access.load() or History()
    history.latest = access.in_database()
    access.save(history)

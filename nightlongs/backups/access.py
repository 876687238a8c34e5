"""Record who may get in, and each time that someone's access has been ended or changed.

The record is a file outside the database, so it outlasts both a restore and damage to the database. After a restore,
`access_restoring` uses it to end again whatever had been ended since the backup was made.
"""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Q
from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from campaigns.models import Campaign, Record, Sitting
from campaigns.table.engine.seat import Role
from campaigns.table.installed import declared
from campaigns.upgrades import RETIRED_KEYS, upgraded_records
from nightlongs.base.accounts.models import GmInvite, User
from nightlongs.base.storage import data_folder, disk

logger = logging.getLogger(__name__)


class AccountAccess(Struct, frozen=True, tag="account"):
    id: int
    username: str | None
    password: str
    last_login: datetime | None
    """Signing in spends a link that resets the password."""
    runs_games: bool
    is_host: bool


class CampaignAccess(Struct, frozen=True, tag="campaign"):
    id: str
    invite_code: str
    invite: int
    open: bool
    links: tuple[tuple[str, int], ...]
    """The count of each feature's replaceable link, with the key of the record that holds it."""


class SeatAccess(Struct, frozen=True, tag="seat"):
    campaign: str
    id: str
    role: Role
    link: int
    handed_back: bool
    removed: bool = False


Terms = TypeVar("Terms", AccountAccess, CampaignAccess, SeatAccess)


class Access(Struct, frozen=True):
    """Everything that lets someone in, at one moment."""

    accounts: dict[int, AccountAccess] = {}
    campaigns: dict[str, CampaignAccess] = {}
    seats: dict[str, dict[str, SeatAccess]] = {}
    """By campaign, then by seat."""
    sessions: dict[str, tuple[str, datetime]] = {}
    """Each session's data and expiry date, by its key."""
    sittings: list[tuple[int, str, str, int, datetime]] = []
    gm_invites: set[str] = set()


def _fingerprint(terms: Struct) -> str:
    return hashlib.sha256(json.encode(terms)).hexdigest()[:32]


class History(Struct):
    """The changes to access so far. It holds only those that were seen to happen, so restores may come in any order."""

    latest: Access = Access()
    ended_keys: set[str] = set()
    """The keys of sessions that have ended, and of GM invites that have been used."""
    replaced: dict[str, AccountAccess | CampaignAccess | SeatAccess] = {}
    """The newest form of terms that have changed, by the fingerprint of each earlier form."""

    def newest(self, terms: Terms) -> Terms:
        later = self.replaced.get(_fingerprint(terms))
        return later if isinstance(later, type(terms)) else terms

    def _pairs(self, now: Access) -> Iterator[tuple[Any, Any]]:
        """Pair each of the present terms with the last that were seen.

        A deleted account or campaign is left out, because bringing one back is a reason to restore.
        """
        before = self.latest
        yield from ((before.accounts.get(key), account) for key, account in now.accounts.items())
        yield from ((before.campaigns.get(key), campaign) for key, campaign in now.campaigns.items())
        for campaign_id, seats in now.seats.items():
            earlier = before.seats.get(campaign_id, {})
            yield from ((earlier.get(key), seat) for key, seat in seats.items())
            for gone in (seat for key, seat in earlier.items() if key not in seats):
                yield gone, replace(gone, link=gone.link + 1, handed_back=True, removed=True)

    def advance_to(self, now: Access) -> None:
        changes = {old: new for old, new in self._pairs(now) if old not in (None, new)}
        self.replaced = {key: changes.get(terms, terms) for key, terms in self.replaced.items()}
        self.replaced |= {_fingerprint(old): new for old, new in changes.items()}
        self.ended_keys |= (self.latest.sessions.keys() - now.sessions.keys()) | self.latest.gm_invites - now.gm_invites
        self.latest = now


def _link_counts(records: dict[str, Any]) -> tuple[tuple[str, int], ...]:
    """Read each feature's link counter from a campaign's records. A missing one has its default value."""
    return tuple(
        (kind.key, records.get(kind.key, {}).get(field, getattr(kind(), field)))
        for kind, field in declared("link_counter")
    )


def in_database() -> Access:
    """Read named columns and plain JSON only, because the database may be from another version."""
    records: dict[str, dict[str, Any]] = defaultdict(dict)
    seats: dict[str, dict[str, SeatAccess]] = defaultdict(dict)
    keys = ("details", *RETIRED_KEYS, *(kind.key for kind, _ in declared("link_counter")))
    rows = Record.objects.filter(Q(key__in=keys) | Q(key__startswith="seat/"))
    for campaign_id, key, data in rows.values_list("campaign", "key", "data"):
        record = json.decode(data)
        records[campaign_id] |= upgraded_records(key, record)
        if key.startswith("seat/"):
            seat = SeatAccess(campaign_id, record["id"], record["role"], record["link"], record["handed_back"])
            seats[campaign_id][seat.id] = seat
    campaigns = {}
    for campaign_id, code in Campaign.objects.values_list("id", "invite_code"):
        if details := records[campaign_id].get("details"):
            links = _link_counts(records[campaign_id])
            campaigns[campaign_id] = CampaignAccess(campaign_id, code, details["invite"], details["open"], links)
    accounts = User.objects.values_list("id", "username", "password", "last_login", "runs_games", "is_host")
    sessions = Session.objects.values_list("session_key", "session_data", "expire_date")
    return Access(
        accounts={row[0]: AccountAccess(*row) for row in accounts},
        campaigns=campaigns,
        seats=dict(seats),
        sessions={key: (data, expiry) for key, data, expiry in sessions},
        sittings=list(Sitting.objects.order_by("id").values_list("user", "campaign", "seat", "link", "chosen")),
        gm_invites=set(GmInvite.objects.values_list("key", flat=True)),
    )


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "access"


def _path() -> Path:
    """Give the file of this database's history, which is named for when the database was made.

    Each database has its own, so that starting with an empty one does not count as signing everybody out.
    """
    made = MigrationRecorder(connection).migration_qs.earliest("applied").applied
    return _folder() / f"{made:%Y-%m-%d-%H%M%S-%f}.json"


def load() -> History | None:
    try:
        return json.decode(_path().read_bytes(), type=History)
    except FileNotFoundError:
        return None
    except DecodeError as error:
        logger.error("The record of replaced links in %s is damaged, so it starts again: %s", _folder(), error)
        return None


def save(history: History) -> None:
    disk.write(_path(), json.encode(history))


def record_changes() -> None:
    """Bring the history up to date. A full disk or a damaged database must not stop a backup or a restore."""
    with suppress(OSError, DatabaseError, DecodeError, KeyError), data_folder.alone_in(_folder()):
        history, now = load() or History(), in_database()
        if now != history.latest:
            history.advance_to(now)
            save(history)

"""A feature with rows and files of its own. A dictionary stands in for its table in the database."""

from collections import defaultdict

from campaigns import uploads
from campaigns.archive.format import FILES, Id, Row, RowFile
from campaigns.archive.hooks import Archiving
from campaigns.feature import Feature
from campaigns.trash.hooks import Purging, Restorable

STAMPS = defaultdict(list)
"""Each campaign's stamps, by their ids."""


class StampRow(Row):
    id: Id


def names(campaign_id):
    return [f"stamps/{each}" for each in STAMPS[campaign_id]]


def export(job):
    job.add_rows("stamps.jsonl", map(StampRow, STAMPS[job.campaign_id]))
    job.add_uploads(names(job.campaign_id))


def restore(job):
    for rows in job.rows("stamps.jsonl", StampRow):
        job.store_uploads((f"stamps/{job.ids.of(row.id)}", job.read(f"{FILES}stamps/{row.id}")) for row in rows)
        STAMPS[job.campaign_id] += [job.ids.of(row.id) for row in rows]


FEATURE = Feature(
    files=[uploads.FileKind("stamps", "Stamps", names)],
    archiving=Archiving(
        row_files=[RowFile("stamps.jsonl", since=2, counts_as="stamps")],
        export=export,
        restore=restore,
        limits={"stamps": 2},
    ),
    purging=Purging(
        campaign=STAMPS.pop,
        restorable=lambda campaign_id, state: Restorable("Stamps", "<never> come back."),
    ),
)

"""The recap of a night, and searching the log."""

from campaigns.archive.hooks import Archiving
from campaigns.feature import Feature
from campaigns.features.recaps import log_index, urls
from campaigns.features.recaps.state import Recaps

FEATURE = Feature(
    state=Recaps,
    archiving=Archiving(entries_named=lambda state: (state[Recaps].night_end, state[Recaps].sittings_end)),
    slots="features/recaps/slots.jinja",
    scripts=["features/recaps/recaps"],
    styles=["features/recaps/recaps"],
    urls=urls.in_a_campaign,
    during_lull=log_index.bring_up_to_date,
)

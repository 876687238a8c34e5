"""A shared screen that shows what every player may see."""

from campaigns.feature import Feature
from campaigns.features.tv import display, urls
from campaigns.features.tv.commands import ClearTv
from campaigns.features.tv.state import Tv
from campaigns.table.transport.screens import ScreenByLink

FEATURE = Feature(
    state=Tv,
    commands=(ClearTv,),
    link_counter=(Tv, "link"),
    slots="features/tv/slots.jinja",
    urls=urls.in_a_campaign,
    site_urls=urls.anywhere,
    screen_by_link=ScreenByLink("tv", display.TvScreen, display.admit),
)

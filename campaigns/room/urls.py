from django.urls import URLPattern, path

from campaigns.maps.urls import TILE
from campaigns.room.views import music, rulebook, tv

anywhere = [path("tv/<str:key>", tv.by_code, name="tv-code")]

in_a_campaign: list[URLPattern] = [
    path("rules", rulebook.rulebook, name="campaign-rules"),
    path("tracks", music.upload, name="upload-track"),
    path("tracks/<slug:track_id>", music.track, name="track"),
    path("tracks/<slug:track_id>/delete", music.delete, name="delete-track"),
    path("tv", tv.link, name="tv-link"),
    path("tv/<slug:key>/", tv.screen, name="tv"),
    path("tv/<slug:key>/page", tv.page_name, name="tv-page-name"),
    path("tv/<slug:key>/invite", tv.invite, name="tv-invite"),
    path("tv/<slug:key>/shown", tv.shown, name="tv-shown"),
    path("tv/<slug:key>/lore/<slug:page_id>/pictures/<slug:picture_id>", tv.picture, name="tv-picture"),
    path("tv/<slug:key>/portraits/<slug:portrait_id>", tv.portrait, name="tv-portrait"),
    path(f"tv/<slug:key>/{TILE}", tv.map_tile, name="tv-map-tile"),
    path("tv/<slug:key>/tracks/<slug:track_id>", tv.track, name="tv-track"),
]

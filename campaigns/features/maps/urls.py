"""The addresses of the maps feature."""

from django.urls import URLPattern, path

from campaigns.features.maps import views

TILE = "maps/tiles/<slug:picture_id>/<int:level>/<int:column>/<int:row>"

in_a_campaign: list[URLPattern] = [
    path("maps", views.library, name="maps"),
    path("maps/controls", views.controls, name="map-controls"),
    path("maps/setup", views.setup, name="map-setup"),
    path("maps/foes", views.foes, name="map-foes"),
    path("maps/upload", views.upload, name="upload-map"),
    path(TILE, views.tile, name="map-tile"),
]

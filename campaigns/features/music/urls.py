"""The addresses of a campaign's tracks."""

from django.urls import path

from campaigns.features.music import views

in_a_campaign = [
    path("tracks", views.upload, name="upload-track"),
    path("tracks/<slug:track_id>", views.track, name="track"),
    path("tracks/<slug:track_id>/delete", views.delete, name="delete-track"),
    path("tracks/<slug:track_id>/restore", views.restore, name="restore-track"),
]

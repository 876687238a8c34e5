"""The Django app that holds music's table."""

from django.apps import AppConfig


class MusicConfig(AppConfig):
    name = "campaigns.features.music"
    # Databases know this app's table and migrations by this label.
    label = "room"

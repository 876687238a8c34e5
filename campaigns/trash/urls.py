"""The addresses for deleting things and bringing them back."""

from django.urls import path

from campaigns.trash import leaving, views

anywhere = [path("account/delete", leaving.delete_account, name="delete-account")]

in_a_campaign = [
    path("storage", views.storage, name="storage"),
    path("storage/make-room", views.make_room, name="make-room"),
    path("delete", views.delete_campaign, name="delete-campaign"),
    path("restore", views.restore_campaign, name="restore-campaign"),
]

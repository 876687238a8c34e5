from django.urls import path

from campaigns.keeping import leaving, views

urlpatterns = [
    path("account/delete", leaving.delete_account, name="delete-account"),
    path("c/<slug:campaign_id>/storage", views.storage, name="storage"),
    path("c/<slug:campaign_id>/storage/make-room", views.make_room, name="make-room"),
    path("c/<slug:campaign_id>/tracks/<slug:track_id>/restore", views.restore_track, name="restore-track"),
    path("c/<slug:campaign_id>/delete", views.delete_campaign, name="delete-campaign"),
    path("c/<slug:campaign_id>/restore", views.restore_campaign, name="restore-campaign"),
]

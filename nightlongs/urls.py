from django.urls import include, path

from nightlongs import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("icons.<slug:version>.svg", views.icons, name="icons"),
    path("reset/<slug:key>/<int:user_id>", views.follow_reset_link, name="reset-link"),
    path("", include("nightlongs.accounts.urls")),
    path("", include("rules.urls")),
    path("characters/", include("characters.urls")),
    path("", include("campaigns.lore.urls")),
    path("", include("campaigns.urls")),
]

handler404 = views.not_found
handler500 = views.server_fault

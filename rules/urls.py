from django.urls import path

from rules import views

urlpatterns = [
    path("odds", views.odds, name="odds"),
    path("rules/<slug:system_id>", views.rulebook, name="rulebook"),
]

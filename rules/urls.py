from django.urls import path

from rules import views

urlpatterns = [
    path("rules/<slug:system_id>", views.rulebook, name="rulebook"),
]

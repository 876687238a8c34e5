"""The addresses for exports and imports."""

from django.urls import path

from campaigns.archive import views
from campaigns.views import cast

anywhere = [path("import", views.import_archive, name="import-archive")]
in_a_campaign = [
    path("downloads", views.downloads, name="downloads"),
    path("archive", views.export, name="export-archive"),
    path("log.<slug:suffix>", views.transcript, name="export-log"),
    path("cast/<slug:member_id>/file", cast.download, name="export-member"),
    path("kept/import", cast.from_file, name="import-member"),
]

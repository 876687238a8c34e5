"""The addresses of a person's collection of characters."""

from django.urls import path

from characters import views

urlpatterns = [
    path("", views.collection, name="collection"),
    path("portraits", views.upload_portrait, name="upload-portrait"),
    path("import", views.from_file, name="import-character"),
    path("<slug:character_id>/file", views.download, name="export-character"),
    path("new/<slug:system_id>", views.new, name="new-character"),
    path("<slug:character_id>/edit", views.edit, name="edit-character"),
    path("<slug:character_id>/print", views.print_sheet, name="print-character"),
    path("<slug:character_id>/delete", views.delete, name="delete-character"),
    path("<slug:character_id>/restore", views.restore, name="restore-character"),
]

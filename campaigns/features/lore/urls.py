"""The addresses of the lore feature."""

from django.urls import include, path

from campaigns.features.lore.views import editing, pictures, reading, settings, vault

in_the_lore = [
    path("", reading.index, name="lore"),
    path("titles", reading.titles, name="lore-titles"),
    path("new", editing.new, name="new-page"),
    path("preview", editing.preview, name="preview-page"),
    path("pictures", pictures.upload, name="upload-picture"),
    path("pictures/<slug:picture_id>/show", pictures.show, name="show-picture"),
    path("import", vault.import_notes, name="import-notes"),
    path("export", vault.export_notes, name="export-notes"),
    path("<slug:page_id>", reading.page, name="page"),
    path("<slug:page_id>/pictures/<slug:picture_id>", pictures.picture, name="picture"),
    path("<slug:page_id>/tables/<slug:table_id>", reading.roll_on_table, name="roll-on-table"),
    path("<slug:page_id>/edit", editing.edit, name="edit-page"),
    path("<slug:page_id>/history", editing.history, name="page-history"),
    path("<slug:page_id>/history/<slug:revision_id>", editing.history, name="page-revision"),
    path("<slug:page_id>/share", editing.share, name="share-page"),
    path("<slug:page_id>/delete", editing.delete, name="delete-page"),
    path("<slug:page_id>/undelete", editing.undelete, name="undelete-page"),
]

in_a_campaign = [path("lore/", include(in_the_lore))]

anywhere = [
    path("settings/<slug:setting_id>/", settings.browse, name="setting"),
    path("settings/<slug:setting_id>/<str:slug>", settings.browse, name="setting-page"),
]

from django.urls import path

from toonsite.sets.views import files, people, sets

app_name = "sets"
urlpatterns = [
    path("", sets.my_sets, name="list"),
    path("new/", sets.new, name="new"),
    path("<uuid:set_id>/", sets.page, name="set"),
    path("<uuid:set_id>/progress", sets.progress, name="progress"),
    path("<uuid:set_id>/photos", sets.upload, name="upload"),
    path("<uuid:set_id>/look", sets.restyle, name="restyle"),
    path("<uuid:set_id>/delete/", sets.delete, name="delete"),
    path("<uuid:set_id>/zip", files.make_zip, name="make-zip"),
    path("<uuid:set_id>/delete-zip", files.delete_zip, name="delete-zip"),
    path("<uuid:set_id>/download", files.download, name="download"),
    path("people/<uuid:person_id>/", people.page, name="person"),
    path("people/<uuid:person_id>/name", people.rename, name="rename"),
    path("people/<uuid:person_id>/draw", people.correct, name="correct"),
    path("people/<uuid:person_id>/others", people.add_others, name="add-others"),
    path("people/<uuid:person_id>/remove", people.remove, name="remove"),
    path("busts/<uuid:bust_id>/preview.webp", files.preview, name="preview"),
    path("busts/<uuid:bust_id>/snapshot.webp", files.snapshot, name="snapshot"),
]

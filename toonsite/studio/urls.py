from django.urls import path

from toonsite.studio.views import downloads, drawings, explanations, home, library, packs, pictures

urlpatterns = [
    path("", home.home, name="home"),
    path("drawings/", library.my_drawings, name="my-drawings"),
    path("drawings/<uuid:drawing_id>/", drawings.page, name="drawing"),
    path("drawings/<uuid:drawing_id>/progress", drawings.progress, name="drawing-progress"),
    path("drawings/<uuid:drawing_id>/quick-preview", pictures.quick_preview, name="drawing-quick-preview"),
    path("drawings/<uuid:drawing_id>/picture", pictures.display, name="drawing-display"),
    path("drawings/<uuid:drawing_id>/preview.webp", pictures.preview, name="drawing-preview"),
    path("drawings/<uuid:drawing_id>/download", downloads.download, name="drawing-download"),
    path("drawings/<uuid:drawing_id>/how", explanations.explain, name="drawing-explain"),
    path("drawings/<uuid:drawing_id>/edit", library.edit, name="drawing-edit"),
    path("drawings/<uuid:drawing_id>/delete", library.delete_drawing, name="drawing-delete"),
    path("drawings/<uuid:drawing_id>/stickers", packs.make, name="drawing-stickers"),
    path("stickers/", packs.my_packs, name="my-packs"),
    path("stickers/<uuid:pack_id>/", packs.page, name="pack"),
    path("stickers/<uuid:pack_id>/progress", packs.progress, name="pack-progress"),
    path("stickers/<uuid:pack_id>/download", packs.download, name="pack-download"),
    path("stickers/<uuid:pack_id>/delete", packs.delete, name="pack-delete"),
    path("stickers/<uuid:pack_id>/files/<name>", packs.sticker, name="pack-sticker"),
    path("photos/<uuid:photo_id>/preview.webp", pictures.photo_preview, name="photo-preview"),
    path("photos/<uuid:photo_id>/draw", drawings.draw_again, name="photo-draw"),
    path("photos/<uuid:photo_id>/delete", library.delete_photo, name="photo-delete"),
    path("renditions/<uuid:rendition_id>", pictures.rendition, name="rendition"),
]

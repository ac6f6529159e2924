from django.urls import path

from toonsite.studio.views import drawings, home, photos

urlpatterns = [
    path("", home.home, name="home"),
    path("drawings/<uuid:drawing_id>/", drawings.page, name="drawing"),
    path("drawings/<uuid:drawing_id>/progress", drawings.progress, name="drawing-progress"),
    path("drawings/<uuid:drawing_id>/cartoon.png", drawings.cartoon, name="drawing-cartoon"),
    path("drawings/<uuid:drawing_id>/preview.webp", drawings.preview, name="drawing-preview"),
    path("drawings/<uuid:drawing_id>/download", drawings.download, name="drawing-download"),
    path("photos/<uuid:photo_id>/preview.webp", photos.preview, name="photo-preview"),
    path("photos/<uuid:photo_id>/draw", photos.draw_again, name="photo-draw"),
    path("photos/<uuid:photo_id>/delete", photos.delete, name="photo-delete"),
]

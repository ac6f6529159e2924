from django.urls import include, path

from toonsite.ops.health import healthz

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("toonsite.studio.urls")),
]

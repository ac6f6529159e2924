from importlib import import_module

from django.urls import path
from django.views.generic import RedirectView

from toonsite.api import ROOT
from toonsite.api.reference import reference
from toonsite.api.routing import api

# Each declares its endpoints as it is imported. The reference lists them in this order.
for name in ("draw", "photos", "drawings", "packs", "catalogue"):
    import_module(f"toonsite.api.endpoints.{name}")

root = ROOT.removeprefix("/")
urlpatterns = [
    path(root, RedirectView.as_view(pattern_name="api-reference"), name="api-start"),
    path(f"{root}docs", reference, name="api-reference"),
    path(root, api.urls),
]

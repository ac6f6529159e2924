from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView

from toonsite.accounts.admin import no_shortcut
from toonsite.ops.views import healthz, status

handler400 = "toonsite.api.middleware.bad_request"
handler500 = "toonsite.core.refusals.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("status/", status, name="status"),
    # Browsers ask for it on pages that name no icon, such as the admin's.
    path("favicon.ico", RedirectView.as_view(url=static("site/icon.svg")), name="favicon"),
    path("accounts/", include("toonsite.accounts.urls")),
    path("admin/r/<path:target>", no_shortcut, name="no-admin-shortcut"),
    path("admin/", admin.site.urls),
    path("curation/", include("toonsite.curation.urls")),
    path("sets/", include("toonsite.sets.urls")),
    path("", include("toonsite.api.urls")),
    path("", include("toonsite.booth.urls")),
    path("", include("toonsite.privacy.urls")),
    path("", include("toonsite.gallery.urls")),
    path("", include("toonsite.studio.urls")),
]

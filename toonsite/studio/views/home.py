from typing import IO, NamedTuple, cast

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_http_methods

from synthesis import Options
from toonsite.accounts.guests import may_draw
from toonsite.photos import formats
from toonsite.photos.errors import PhotoError
from toonsite.photos.models import Photo
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.forms import OptionsForm, problem_with
from toonsite.studio.limits import admit
from toonsite.studio.requesting import request_drawing
from toonsite.studio.samples import SAMPLES, open_sample


class StyleTile(NamedTuple):
    slug: str
    title: str
    preview_url: str


@require_http_methods(["GET", "HEAD", "POST"])
def home(request: HttpRequest) -> HttpResponse:
    return _upload(request, Catalogue()) if request.method == "POST" else _page(request, Catalogue())


def _upload(request: HttpRequest, catalogue: Catalogue) -> HttpResponse:
    if not may_draw(request):
        return redirect_to_login(request.path)
    form = OptionsForm(catalogue, request.POST)
    if not form.is_valid():
        return _page(request, catalogue, problem_with(form))
    admit(request, is_upload=True)
    try:
        with _chosen_file(request) as file:
            photo = Photo.from_upload(file)
    except PhotoError as error:
        return _page(request, catalogue, str(error))
    photo.belong_to(request)
    with transaction.atomic():
        photo.save()
        drawing = request_drawing(photo, form.options, catalogue)
    return redirect("drawing", drawing.id)


def _chosen_file(request: HttpRequest) -> IO[bytes]:
    if (sample := request.POST.get("sample", "")) in SAMPLES:
        return open_sample(sample)
    if "photo" not in request.FILES:
        raise PhotoError("choose a photo first")
    return cast(IO[bytes], request.FILES["photo"])


def _page(request: HttpRequest, catalogue: Catalogue, problem: str = "") -> HttpResponse:
    asked = request.POST or request.GET
    caricature = _caricature_in(asked, catalogue)
    tiles = {entry.slug: StyleTile(entry.slug, entry.title, entry.preview_url) for entry in catalogue.styles.values()}
    if caricature:  # Without one, this style would only hand the photo back.
        tiles[PHOTO_STYLE] = StyleTile(
            PHOTO_STYLE, catalogue.style_titles[PHOTO_STYLE], static("studio/sample-photo.webp")
        )
    styles = list(tiles.values())
    context = {
        "styles": styles,
        "credited": catalogue.styles.values(),
        "chosen": tiles.get(asked.get("style", ""), styles[0]),
        "shapes": catalogue.shapes.get(asked.get("shapes", "")),
        "caricature": caricature,
        "samples": SAMPLES,
        "may_draw": may_draw(request),
        "problem": problem,
        "formats": formats,
    }
    return render(request, "studio/home.html", context, status=400 if problem else 200)


def _caricature_in(asked: QueryDict, catalogue: Catalogue) -> Options | None:
    """The one that a link from the gallery asks for. A retired artist gives way, since nothing has been drawn yet."""
    fields = {name: asked.get(name) for name in ("caricature", "variant")}
    form = OptionsForm(
        catalogue, fields | {"artist": asked.get("artist") if asked.get("artist") in catalogue.artists else ""}
    )
    return form.options if catalogue.artists and form.is_valid() and form.options.caricature else None

"""The list of sets, and a set's own page."""

from io import BytesIO
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from synthesis import Options
from toonsite.core.paging import page_of
from toonsite.jobs.models import Status
from toonsite.outputs.set_names import file_stem, name_from_file
from toonsite.photos import formats
from toonsite.photos.uploads import accepts_files
from toonsite.sets import changing
from toonsite.sets.access import own_set
from toonsite.sets.deleting import delete_set
from toonsite.sets.forms import LookForm, ZipForm
from toonsite.sets.limits import admit_for
from toonsite.sets.models import MOST_PEOPLE, MatchingSet, Person
from toonsite.sets.overview import Overview
from toonsite.sets.uploading import add_photos
from toonsite.studio.catalogue import Catalogue, as_stored
from toonsite.studio.forms import problem_with
from toonsite.studio.limits import admit

ON_A_COVER = 4


@require_safe
@login_required
def my_sets(request: HttpRequest) -> HttpResponse:
    cover = Person.objects.filter(bust__status=Status.DONE).select_related("bust")[:ON_A_COVER]
    sets = MatchingSet.objects.visible_to(request).annotate(headcount=Count("people"))
    page = page_of(request, sets.prefetch_related(Prefetch("people", cover, to_attr="cover")), "created_at", "id")
    return render(request, "sets/list.html", {"page": page, "most": MOST_PEOPLE})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def new(request: HttpRequest) -> HttpResponse:
    catalogue = Catalogue()
    if request.method != "POST":
        form = LookForm.showing(catalogue, Options(next(iter(catalogue.styles))))
    elif (form := LookForm(catalogue, request.POST)).is_valid():
        admit(request, is_upload=True)  # or nothing would limit the number of empty sets
        matching_set = MatchingSet(title=form.cleaned_data["title"], options=as_stored(form.options))
        matching_set.belong_to(request)
        matching_set.save()
        return redirect("sets:set", matching_set.id)
    context = {"look": form, "problem": form.errors and problem_with(form), "most": MOST_PEOPLE}
    return render(request, "sets/new.html", context, status=400 if form.errors else 200)


@require_safe
@login_required
def page(request: HttpRequest, set_id: UUID) -> HttpResponse:
    matching_set, catalogue = own_set(request, set_id), Catalogue()
    overview = Overview(matching_set, catalogue)
    context = {
        "set": matching_set,
        "overview": overview,
        "look": LookForm.showing(catalogue, matching_set.engine_options, matching_set.title),
        "zip_form": ZipForm(overview),
        "formats": formats,
        "most": MOST_PEOPLE,
    }
    return render(request, "sets/set.html", context)


@require_safe
@login_required
def progress(request: HttpRequest, set_id: UUID) -> HttpResponse:
    matching_set = own_set(request, set_id)
    return render(request, "sets/progress.html", {"set": matching_set, "overview": Overview(matching_set, Catalogue())})


# More than can be accepted, so that too many get the set's own refusal.
@accepts_files(10 * MOST_PEOPLE)
@require_POST
@login_required
def upload(request: HttpRequest, set_id: UUID) -> HttpResponse:
    """The page's script sends one photo at a time, and says in `chosen` how many there are."""
    matching_set, files = own_set(request, set_id), request.FILES.getlist("photos")
    # The server would cut such a request off, so the script sends only the file's name.
    if name := request.POST.get("too_large"):
        files.append(UploadedFile(BytesIO(), name=f"{file_stem(name_from_file(name))}.jpg", size=formats.MAX_BYTES + 1))
    if not files:
        return render(request, "400.html", {"problem": "choose some photos first."}, status=400)
    is_only_photo = len(files) == 1 and request.POST.get("chosen", "1") == "1"
    added = add_photos(matching_set, request, files, is_only_photo)
    if "chosen" in request.POST:
        return HttpResponse(status=201 if added else 204)
    if added < len(files):
        messages.warning(request, f"Photos that were in the set already: {len(files) - added}.")
    return redirect("sets:set", matching_set.id)


@require_POST
@login_required
def restyle(request: HttpRequest, set_id: UUID) -> HttpResponse:
    matching_set, catalogue = own_set(request, set_id), Catalogue()
    form = LookForm(catalogue, request.POST)
    if not form.is_valid():
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    admit_for(matching_set, request)
    changing.restyle(matching_set, form.cleaned_data["title"], form.options, catalogue)
    return redirect("sets:set", matching_set.id)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def delete(request: HttpRequest, set_id: UUID) -> HttpResponse:
    matching_set = own_set(request, set_id)
    if request.method != "POST":
        return render(request, "sets/delete.html", {"set": matching_set})
    delete_set(matching_set)
    messages.success(request, "The set and its photos have been deleted.")
    return redirect("sets:list")


def back_to_set(request: HttpRequest, set_id: UUID, part: str | None = None) -> HttpResponse:
    """With its script, a set's page stays where it is, since it may still be sending photos."""
    if "HX-Request" in request.headers:
        return HttpResponse(status=204)
    return redirect(reverse("sets:set", args=[set_id], fragment=part))

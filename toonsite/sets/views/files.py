"""A set's pictures and its ZIP, each for its owner alone."""

from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.files.storage import default_storage
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from toonsite.jobs.models import Status
from toonsite.outputs.set_names import file_stem
from toonsite.photos.serving import picture_response
from toonsite.sets import deleting
from toonsite.sets.access import own_bust, own_set
from toonsite.sets.forms import ZipForm
from toonsite.sets.limits import admit_for
from toonsite.sets.models import Archive
from toonsite.sets.overview import Overview
from toonsite.sets.views.sets import back_to_set
from toonsite.sets.zipping import request_zip
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.forms import problem_with


@require_safe
def preview(request: HttpRequest, bust_id: UUID) -> FileResponse:
    return picture_response(own_bust(request, bust_id).preview)


@require_safe
def snapshot(request: HttpRequest, bust_id: UUID) -> FileResponse:
    return picture_response(own_bust(request, bust_id).snapshot)


@require_POST
@login_required
def make_zip(request: HttpRequest, set_id: UUID) -> HttpResponse:
    matching_set = own_set(request, set_id)
    form = ZipForm(Overview(matching_set, Catalogue()), request.POST)
    if not form.is_valid():
        return render(request, "400.html", {"problem": problem_with(form)}, status=400)
    admit_for(matching_set, request, is_download=True)
    request_zip(matching_set, form.choices)
    return back_to_set(request, matching_set.id, "zip")


@require_POST
@login_required
def delete_zip(request: HttpRequest, set_id: UUID) -> HttpResponse:
    deleting.delete_zip(own_set(request, set_id))
    return back_to_set(request, set_id, "zip")


@require_safe
@login_required
def download(request: HttpRequest, set_id: UUID) -> HttpResponseBase:
    matching_set = own_set(request, set_id)
    try:
        archive = Archive.objects.get(matching_set=matching_set, status=Status.DONE)
        content = default_storage.open(str(archive.file.name))
    except (Archive.DoesNotExist, FileNotFoundError):
        messages.warning(
            request, "That ZIP is no longer there: the set has changed, or a day has passed. Make another."
        )
        return redirect("sets:set", matching_set.id)
    name = f"{file_stem(matching_set.name)}.zip"
    return FileResponse(content, content_type="application/zip", as_attachment=True, filename=name)

from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from toonsite.photos.serving import picture_response
from toonsite.studio.access import own_photo
from toonsite.studio.forms import OptionsForm
from toonsite.studio.tasks import request_drawing


@require_safe
def preview(request: HttpRequest, photo_id: UUID) -> FileResponse:
    return picture_response(own_photo(request, photo_id).preview)


@require_POST
@transaction.atomic
def draw_again(request: HttpRequest, photo_id: UUID) -> HttpResponse:
    photo = own_photo(request, photo_id)
    form = OptionsForm(request.POST)
    if not form.is_valid():
        return render(request, "400.html", {"problem": form.problem}, status=400)
    return redirect("drawing", request_drawing(photo, form.options).id)


@require_POST
@transaction.atomic  # so that no worker can add a result between listing the files and deleting the rows
def delete(request: HttpRequest, photo_id: UUID) -> HttpResponse:
    own_photo(request, photo_id).delete()
    messages.success(request, "Your photo and its cartoons have been deleted.")
    return redirect("home")

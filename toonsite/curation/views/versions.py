"""Judging a version."""

from uuid import UUID

from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST, require_safe

from toonsite.curation.credits import credits_of
from toonsite.curation.errors import CurationError
from toonsite.curation.evaluation import Evaluation
from toonsite.curation.forms.importing import FileForm
from toonsite.curation.forms.publishing import PublishForm
from toonsite.curation.methods import CARTOON
from toonsite.curation.models import Action, Collection, Task, Trial, Version
from toonsite.curation.publishing import earlier_version
from toonsite.curation.starters import request_starter_examples
from toonsite.curation.views.pages import cleaned, page, refusals_shown
from toonsite.jobs.models import PENDING
from toonsite.photos.formats import MAX_BYTES, MAX_MEGABYTES

MOST_COMPARED = 4


@require_safe
def versions(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    rows = collection.versions.annotate(example_count=Count("used_examples")).order_by("-number")
    return page(request, collection, "versions", "versions", versions=rows, earlier=earlier_version(collection))


@require_safe
def show(request: HttpRequest, version_id: UUID) -> HttpResponse:
    version = get_object_or_404(Version, id=version_id)
    judging = version.tasks.filter(action=Action.JUDGE, is_dismissed=False).first() or _judge(request, version)
    request_starter_examples(version.collection, request.user.pk)
    trying = version.tasks.filter(action=Action.TRY_PHOTO, curator=request.user.pk).first()
    live = version.collection.live
    evaluation = Evaluation(version)
    is_cartoon = version.method == CARTOON
    context = {
        "version": version,
        "evaluation": evaluation,
        "drawings": [example for _, example in evaluation.used_examples if example and is_cartoon][:MOST_COMPARED],
        "credits": credits_of(version),
        "can_hold_out": not is_cartoon or version.collection.examples.filter(photo__isnull=False).exists(),
        "own": version.trials.filter(of=Trial.Of.OWN_PHOTO, curator=request.user.pk).first(),
        "judging": None if judging.is_done else judging,
        "trying": trying if trying and not (trying.is_done or trying.is_dismissed) else None,
        "publish": PublishForm(
            initial={"shows_examples": version.shows_examples, "replacing": live.number if live else 0}
        ),
    }
    return page(request, version.collection, "version", "versions", **context)


@require_POST
def judge_again(request: HttpRequest, version_id: UUID) -> HttpResponse:
    version = get_object_or_404(Version, id=version_id)
    if not version.tasks.filter(action=Action.JUDGE, status__in=PENDING).exists():
        _judge(request, version)
    return redirect(version)


@require_POST
def try_photo(request: HttpRequest, version_id: UUID) -> HttpResponse:
    version = get_object_or_404(Version, id=version_id)
    with refusals_shown(request):
        photo = cleaned(FileForm(request.POST, request.FILES))["file"]
        if photo.size > MAX_BYTES:
            raise CurationError(f"the photo is too large: the limit is {MAX_MEGABYTES} MB")
        Task.start(Action.TRY_PHOTO, version.collection, request.user.pk, photo, version=version)
        return redirect(f"{version.get_absolute_url()}#own")
    return redirect(version)


@require_POST
def forget_photo(request: HttpRequest, version_id: UUID) -> HttpResponse:
    version = get_object_or_404(Version, id=version_id)
    version.trials.filter(of=Trial.Of.OWN_PHOTO, curator=request.user.pk).delete()
    return redirect(version)


def _judge(request: HttpRequest, version: Version) -> Task:
    return Task.start(Action.JUDGE, version.collection, request.user.pk, version=version)

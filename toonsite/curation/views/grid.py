"""The grid of examples, and what is done to many at once."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from synthesis.training import FLAGS
from toonsite.curation import cartoons
from toonsite.curation.catalogue import Entry
from toonsite.curation.errors import CurationError
from toonsite.curation.forms.examples import SelectionForm
from toonsite.curation.models import Change, Collection, Example, Kind, Verdict
from toonsite.curation.purging import Deletion, awaited_fingerprints
from toonsite.curation.reviewing import FILTERS, filtered, set_verdict
from toonsite.curation.starters import request_starter_examples
from toonsite.curation.views.pages import cleaned, page, redirect_keeping_filter, refusals_shown
from toonsite.curation.wording import counted, listed

PAGE_SIZE = 200
DONE_TO = {
    Verdict.APPROVED: "Approved",
    Verdict.REJECTED: "Rejected",
    Verdict.HELD_OUT: "Held out",
    Verdict.WAITING: "Put back for review",
}


@require_safe
def examples(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    request_starter_examples(collection, request.user.pk)
    everything = list(collection.examples.with_pictures())
    found = {key: filtered(everything, key) for key in FILTERS}
    show = request.GET.get("show", "") if request.GET.get("show") in FILTERS else ""
    context = {
        "filters": [(key, FILTERS[key], len(rows)) for key, rows in found.items() if rows or key == show],
        "shown": Paginator(found[show], PAGE_SIZE).get_page(request.GET.get("page")),
        "flag": FLAGS.get(show),
        "live": collection.live and Entry("", "", collection.live),
        "any_flagged": any(found[name] for name in FLAGS),
        "counts": {key or "all": len(rows) for key, rows in found.items()},
    }
    return page(request, collection, "examples", "examples", show=show, refresh=not everything, **context)


@require_POST
def review(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    with refusals_shown(request):
        give_verdict(request, collection, list(cleaned(SelectionForm(collection, request.POST))["examples"]))
    return redirect_keeping_filter(request, collection)


def give_verdict(request: HttpRequest, collection: Collection, chosen: list[Example]) -> None:
    verdict = request.POST.get("verdict", "")
    if verdict not in Verdict.values:
        raise CurationError("choose whether to approve, hold out or reject")
    if verdict == Verdict.HELD_OUT and (lone := [example for example in chosen if not example.photo]):
        raise CurationError(f"only a pair can be held out, and there is no photo for {listed(lone, 'example')}")
    chosen, overtaken = set_verdict(collection, chosen, verdict, seen=request.POST.getlist("seen"))
    if overtaken:
        changed = listed(overtaken, "example")
        messages.error(request, f"The verdict on {changed} has changed since that page was shown, so it stays.")
    if not chosen:
        return
    Change.record(request.user.pk, collection, f"{DONE_TO[Verdict(verdict)]} {listed(chosen, 'example')}")
    what = chosen[0] if len(chosen) == 1 else counted(len(chosen), "example")
    messages.success(request, f"{DONE_TO[Verdict(verdict)]} {what}.")


@require_POST
@transaction.atomic
def read_as(request: HttpRequest, collection_id: int, is_cartoon: bool) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id, kind=Kind.STYLE)
    with refusals_shown(request):
        chosen = cleaned(SelectionForm(collection, request.POST))["examples"]
        drawings = list(collection.examples.select_for_update(of=["self"]).filter(id__in=chosen, starter_pair=""))
        cartoons.read_as(drawings, is_cartoon, request.user.pk)
        kind = "cartoon" if is_cartoon else "realistic"
        messages.success(request, f"Marked {counted(len(drawings), 'example')} as {kind}.")
    return redirect_keeping_filter(request, collection)


@require_POST
def delete(request: HttpRequest, collection_id: int) -> HttpResponse:
    """Asks first, and says what else holds the sitters. It purges unless the curator chooses not to."""
    collection = get_object_or_404(Collection, id=collection_id)
    with refusals_shown(request):
        chosen = cleaned(SelectionForm(collection, request.POST))
        deletion = Deletion(collection, list(chosen["examples"]), list(chosen["pictures"]))
        awaited, purges = awaited_fingerprints(collection, request.user.pk), request.POST.get("purge") != "no"
        if "sure" not in request.POST or (purges and awaited):
            return page(request, collection, "delete", "examples", deletion=deletion, awaited=awaited)
        if purges:
            notes = deletion.purge(request.user.pk, request.POST.getlist("also"))
            messages.success(request, "Deleted and purged.")
            for note in notes:
                messages.info(request, f"{note}.")
        else:
            deletion.delete(request.user.pk)
            messages.success(request, "Deleted.")
    return redirect_keeping_filter(request, collection)

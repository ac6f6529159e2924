from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from toonsite.curation.forms.training import TrainingForm
from toonsite.curation.kinds import LEAST_EXAMPLES
from toonsite.curation.models import Action, Change, Collection, Example, Task, Verdict, Version
from toonsite.curation.reviewing import worth_holding_out
from toonsite.curation.views.pages import page
from toonsite.curation.wording import counted, listed
from toonsite.jobs.models import PENDING


@require_http_methods(["GET", "HEAD", "POST"])
def train(request: HttpRequest, collection_id: int) -> HttpResponse:
    collection = get_object_or_404(Collection, id=collection_id)
    form = TrainingForm(collection, request.POST if request.method == "POST" else None)
    counts = {verdict: collection.examples.filter(verdict=verdict).count() for verdict in Verdict.values}
    least, spare = LEAST_EXAMPLES[collection.kind], worth_holding_out(collection)
    if form.is_valid() and counts[Verdict.APPROVED] < least:
        form.add_error(None, f"Approve at least {counted(least, 'example')} first.")
    if form.is_valid():
        return redirect(_start(request, collection, form, spare if form.cleaned_data["hold_out"] else []))
    counts["cartoons"] = collection.examples.filter(verdict=Verdict.APPROVED, is_cartoon=True).count()
    return page(request, collection, "train", "train", form=form, counts=counts, least=least, spare=spare)


@require_POST
@transaction.atomic
def train_again(request: HttpRequest, version_id: UUID) -> HttpResponse:
    """For an outdated version. The new one is judged and published like any other."""
    version = get_object_or_404(Version, id=version_id)
    collection = version.collection
    collection.lock()
    arguments = version.training_arguments()
    if len(arguments["examples"]) < LEAST_EXAMPLES[collection.kind]:
        messages.error(request, "Its examples are not here, or not approved. Import and approve them, then try again.")
        return redirect(version)
    trainings = collection.tasks.filter(action=Action.TRAIN)
    if under_way := next((task for task in trainings.filter(status__in=PENDING) if task.arguments == arguments), None):
        return redirect(under_way)
    Change.record(request.user.pk, collection, f"Started training version {version.number} again")
    trainings.dismiss_failed()
    return redirect(Task.start(Action.TRAIN, collection, request.user.pk, arguments=arguments))


@transaction.atomic
def _start(request: HttpRequest, collection: Collection, form: TrainingForm, held_out: list[Example]) -> Task:
    if held_out:
        collection.examples.filter(id__in=[example.id for example in held_out]).update(verdict=Verdict.HELD_OUT)
        Change.record(request.user.pk, collection, f"Held out {listed(held_out, 'example')}")
    Change.record(request.user.pk, collection, f"Started training by the {form.arguments['method']} method")
    collection.tasks.filter(action=Action.TRAIN).dismiss_failed()
    return Task.start(Action.TRAIN, collection, request.user.pk, arguments=form.arguments)

"""Watching, stopping and dismissing background work."""

from uuid import UUID

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from toonsite.curation.models import Action, Change, Task
from toonsite.curation.views.pages import page
from toonsite.jobs.models import Status


@require_safe
def show(request: HttpRequest, task_id: UUID) -> HttpResponse:
    task = get_object_or_404(Task, id=task_id)
    if task.is_done and task.action != Action.IMPORT_EXAMPLES:
        return redirect(task.version if task.version and task.action != Action.COPY else task.collection)
    plain = task.collection.pictures.unpaired().filter(id__in=task.outcome.get("plain", []))
    return page(request, task.collection, "task", "", task=task, tasks=[], plain=plain)


@require_safe
def progress(request: HttpRequest, task_id: UUID) -> HttpResponse:
    """With `refresh`, the page has nothing to lose, and is loaded again when the task ends."""
    task = Task.objects.filter(id=task_id).first()
    refresh = "refresh" in request.GET
    if task is None or task.is_dismissed or (refresh and not task.is_pending):
        return HttpResponse(headers={"HX-Refresh": "true"} if refresh else {})
    # While it runs only the words and the bar are replaced, so that the Stop button keeps the focus.
    if task.is_pending:
        return render(request, "curation/parts/progress.html", {"task": task, "refresh": refresh})
    response = render(request, "curation/parts/task.html", {"task": task, "collection": task.collection, "ended": True})
    response["HX-Retarget"] = f"#task-{task.id}"
    response["HX-Trigger"] = "task-ended"
    return response


@require_POST
def stop(request: HttpRequest, task_id: UUID) -> HttpResponse:
    """Stops a task that is under way, and clears away one that failed."""
    task = get_object_or_404(Task, id=task_id)
    if task.is_pending:
        task.cancel("it was stopped")
        Task.discard_spent_uploads()
        Change.record(request.user.pk, task.collection, f"Stopped {task.get_action_display().lower()}")
        if task.action == Action.IMPORT_EXAMPLES:
            return redirect(task)
    else:
        Task.objects.filter(id=task.id).dismiss_failed()
    return redirect(task.version or task.collection)


@require_POST
@transaction.atomic
def repeat(request: HttpRequest, task_id: UUID) -> HttpResponse:
    """Starts a failed or stopped task again, unless someone has done so or dismissed it."""
    task = get_object_or_404(Task, id=task_id)
    task.collection.lock()
    failed = Task.objects.filter(id=task.id, status=Status.FAILED, is_dismissed=False)
    if task.can_be_repeated and failed.update(is_dismissed=True):
        same = {"version": task.version, "arguments": task.arguments}
        Task.start(Action(task.action), task.collection, request.user.pk, **same)
    return redirect(task.version or task.collection)

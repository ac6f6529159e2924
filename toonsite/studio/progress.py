"""A pending job's progress, in words."""

from synthesis import Stage
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import Job, Status, Worker

DETAILING = "detailing"
STAGE_LABELS = {
    "": "Opening the photo",
    Stage.FINDING: "Finding the face",
    Stage.DRAFTING: "Sketching the draft",
    Stage.DRAWING: "Drawing in the style",
    DETAILING: "Adding the detail",
}


def progress_of(job: Job) -> str:
    if job.status != Status.QUEUED:
        return STAGE_LABELS[job.stage]
    if not Worker.objects.alive().exists():
        return "Waiting for the server to warm up"
    ahead = count_ahead(job)
    return f"In the queue, {ahead} ahead of you" if ahead else "Next in the queue"

"""Training a new version. The live one is not touched."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from django.db import transaction

import synthesis
from synthesis import save_artist, save_style
from synthesis.training import OnSkip
from toonsite.curation.cartoons import doubts_about_mixing
from toonsite.curation.errors import CurationError
from toonsite.curation.methods import AUTO, CARTOON
from toonsite.curation.models import Example, Kind, Origin, Picture, Task, UsedExample, Verdict, Version
from toonsite.curation.starter_pairs import starter_pairs
from toonsite.curation.tasks.pictures import for_engine
from toonsite.curation.tasks.versions import add_version, new_version, scratch_file
from toonsite.curation.wording import counted

STUDYING = 0.8  # of the progress bar


class ExampleDeletedError(CurationError):
    """While the training ran."""


def perform(task: Task) -> None:
    approved = task.collection.examples.filter(verdict=Verdict.APPROVED)
    if "examples" in task.arguments:
        approved = approved.filter(id__in=task.arguments["examples"])
    train(task, list(approved.with_pictures()), task.arguments["method"], task.arguments["settings"])


def train(
    task: Task,
    examples: list[Example],
    method: str,
    settings: Mapping[str, str],
    on_added: Callable[[Version], None] = lambda version: None,
) -> None:
    """`on_added` runs in the transaction that adds the version."""
    kind = task.collection.kind
    skipped: dict[str, str] = {}

    def on_skip(name: str, reason: str) -> None:
        skipped[name] = reason
        task.record(outcome={"skipped": list(skipped.items())})

    with scratch_file(kind) as path:
        _learn(task, examples, method, settings, on_skip, path)
        task.report("Drawing the preview", 0.95)
        facts = {"origin": Origin.TRAINED, "skipped": skipped, "chose_its_method": method == AUTO}
        with new_version(kind, path, **facts) as version, transaction.atomic():
            task.collection.lock()
            # All that were read, since the engine may learn from more examples than it names.
            used = [example for example in examples if example.name not in skipped]
            _check_still_there(used)
            version.doubts += doubts_about_mixing(used, version.method == CARTOON)
            add_version(task, version, [_used_example(example) for example in used])
            task.log(f"Trained version {version.number} from {counted(len(used), 'example')}")
            on_added(version)


def _learn(
    task: Task, examples: list[Example], method: str, settings: Mapping[str, str], on_skip: OnSkip, path: Path
) -> None:
    pictured = _one_at_a_time(task, [example for example in examples if not example.starter_pair])
    outlines = {example.name: example.starter_pair for example in examples if example.starter_pair}
    if task.collection.kind == Kind.STYLE:
        for name in outlines:
            on_skip(name, "it is only an outline, from which a style cannot learn")
        save_style(synthesis.train_style(pictured, method, settings, on_skip), path)
    else:
        save_artist(synthesis.train_artist(pictured, settings, on_skip, known=starter_pairs(outlines, on_skip)), path)


def _one_at_a_time(task: Task, examples: list[Example]) -> Iterator[synthesis.Example]:
    for example in task.counting("Studying example", examples, up_to=STUDYING):
        _check_still_there([example])
        yield for_engine(example)
    task.report("Learning from them all", STUDYING)


def _check_still_there(examples: list[Example]) -> None:
    """A version must not bring back what was purged while it trained."""
    pictures = [picture.id for example in examples for picture in example.pictures.values()]
    if Picture.objects.filter(id__in=pictures).count() < len(pictures):
        raise ExampleDeletedError("an example was deleted while the training ran; train again")


def _used_example(example: Example) -> UsedExample:
    drawing, photo = example.digests
    credit = {"source": example.source, "licence": example.licence}
    return UsedExample(
        name=example.name, drawing_digest=drawing, photo_digest=photo, fingerprint=example.fingerprint.stored, **credit
    )

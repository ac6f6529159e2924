"""A starter's examples are not in the package. They are made again when a curator first asks for them."""

from synthesis import ARTIST_CREDITS, open_artist
from synthesis.face import mesh_of
from synthesis.training import pair_picture, starter_examples
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry
from toonsite.curation.landmarks import rows_of
from toonsite.curation.models import PROGRAM_DRAWN, Collection, Kind, Task, Verdict
from toonsite.curation.tasks.examples import add_pictures
from toonsite.curation.tasks.versions import describe_starter


def perform(task: Task) -> None:
    make_examples(task, task.collection)


def make_examples(task: Task, collection: Collection) -> None:
    if not collection.awaited_starter:
        return
    task.report("Opening the starter")
    version = collection.versions.get(starter=collection.awaited_starter)
    describe_starter(version)
    if collection.kind == Kind.STYLE:
        _draw_pairs(task, collection, version.used_examples.count())
    else:
        _illustrate_pairs(task, collection)
    Collection.objects.filter(id=collection.id).update(awaited_starter="")


def _draw_pairs(task: Task, collection: Collection, count: int) -> None:
    numbers = task.counting("Drawing example", range(count))
    for _, example in zip(numbers, starter_examples(collection.awaited_starter), strict=False):
        if not collection.examples.filter(name=example.name, source=PROGRAM_DRAWN[0]).exists():
            assert example.drawing_face
            drawn_at = rows_of(mesh_of(example.drawing_face))
            notes = {"is_cartoon": False}  # however flat, they have their photos' shapes
            drawing = PictureEntry("", f"drawings/{example.name}.png", *PROGRAM_DRAWN, drawn_at, notes)
            photo = PictureEntry("", f"photos/{example.name}.png", *PROGRAM_DRAWN)
            entry = ExampleEntry(example.name, drawing, photo, Verdict.APPROVED)
            add_pictures(collection, entry, example.drawing, example.photo)


def _illustrate_pairs(task: Task, collection: Collection) -> None:
    starter = collection.awaited_starter
    source, _, licence = ARTIST_CREDITS[starter].rpartition(", ")
    for pair in task.counting("Outlining example", open_artist(starter).pairs):
        if not collection.examples.filter(starter_pair=f"{starter}/{pair.name}").exists():
            outline = PictureEntry("", f"drawings/{pair.name}.png", source, licence)
            entry = ExampleEntry(pair.name, outline, None, Verdict.APPROVED, f"{starter}/{pair.name}")
            add_pictures(collection, entry, pair_picture(pair), None)

"""From an uploaded archive to examples, with a note on every file that did not become part of one."""

import uuid
from collections import defaultdict
from contextlib import nullcontext, suppress
from io import BytesIO

from synthesis import Image as Pixels
from synthesis.training import as_kept
from toonsite.curation.errors import ArchiveError, CurationError
from toonsite.curation.importing.archives import Archive
from toonsite.curation.importing.manifest import ExampleEntry, PictureEntry
from toonsite.curation.importing.plain import cartoons_among
from toonsite.curation.importing.plan import ArchiveFiles
from toonsite.curation.importing.uploads import unbundled
from toonsite.curation.models import Kind, Task
from toonsite.curation.pairing import add_example
from toonsite.curation.tasks.check import check
from toonsite.curation.tasks.examples import add_pictures, existing
from toonsite.curation.tasks.pictures import digest_of, new_picture
from toonsite.curation.tasks.storage import pixels_of
from toonsite.curation.wording import counted
from toonsite.photos.decoding import read_photo
from toonsite.photos.errors import PhotoError
from toonsite.photos.formats import FORMAT_NAMES


def perform(task: Task) -> None:
    with (
        task.upload.open("rb") as file,
        unbundled(file) if task.arguments.get("is_bundle") else nullcontext([Archive(file)]) as archives,
    ):
        Import(task, ArchiveFiles(*archives)).run()


class Import:
    def __init__(self, task: Task, contents: ArchiveFiles) -> None:
        self.task, self.collection, self.contents = task, task.collection, contents
        self.added = 0
        self.files: dict[uuid.UUID, str] = {}  # of the pictures that were left unpaired, or were here already
        self.notes: dict[str, list[tuple[str, str]]] = defaultdict(list)  # paths and reasons, under each heading

    def run(self) -> None:
        source, licence = self.task.arguments["source"], self.task.arguments["licence"]
        plan = self.contents.plan(source, licence, pairs_only=self.collection.kind == Kind.ARTIST)
        if not plan.examples and not plan.unpaired:
            raise CurationError(f"there are no pictures in it; use {FORMAT_NAMES}, as they are or in a ZIP")
        self.notes["not_pictures"] = [(path, "") for path in plan.not_pictures]
        items: list[ExampleEntry | tuple[PictureEntry, str]] = [*plan.examples, *plan.unpaired]
        for number, item in enumerate(self.task.counting("Looking at", items)):
            # The same at each attempt, so that an interrupted import does not take its own pictures for duplicates.
            picture_id = uuid.uuid5(self.task.id, str(number))
            if isinstance(item, ExampleEntry):
                self.add_example(item, picture_id)
            else:
                self.leave_unpaired(*item, self.decode(item[0]), picture_id)
            self.save_report(left=len(items) - number - 1)
        left = self.use_cartoons(plan.plain)
        self.task.finish(outcome={"added": self.added, "plain": left, **self.notes})
        self.task.log(f"Imported {counted(self.added, 'example')} and {len(self.notes['unpaired'])} unpaired")

    def save_report(self, left: int) -> None:
        """Even if the task has just been stopped, because what it has added stays."""
        this_attempt = Task.objects.filter(id=self.task.id, attempts=self.task.attempts)
        this_attempt.update(outcome={"added": self.added, "left": left, **self.notes})

    def add_example(self, entry: ExampleEntry, picture_id: uuid.UUID) -> None:
        drawing = self.decode(entry.drawing)
        photo = self.decode(entry.photo) if entry.photo else None
        if drawing is None or (entry.photo and photo is None):
            self.leave_unpaired(entry.drawing, "its photo cannot be read", drawing, picture_id)
            self.leave_unpaired(entry.photo or entry.drawing, "its drawing cannot be read", photo, picture_id)
            return
        same = existing(self.collection, drawing, photo)
        if same and same.drawing_id != picture_id:
            self.notes["duplicates"].append((entry.drawing.file, f"the same as {same.name}"))
            return
        if same is None:
            add_pictures(self.collection, entry, drawing, photo, picture_id)
        elif not same.is_checked:
            check(same)
        self.added += 1

    def leave_unpaired(self, listed: PictureEntry, reason: str, pixels: Pixels | None, picture_id: uuid.UUID) -> None:
        if pixels is None:
            return
        same = self.collection.pictures.filter(digest=digest_of(pixels)).first()
        self.files[same.id if same else picture_id] = listed.file
        if same and same.id != picture_id:
            self.notes["duplicates"].append((listed.file, f"the same as {same.path}"))
            return
        if same is None:
            new_picture(self.collection, pixels, listed, picture_id).save()
        self.notes["unpaired"].append((listed.file, reason))

    def use_cartoons(self, names: dict[str, str]) -> list[str]:
        """Makes an example of each among these files. Returns the ids of the other pictures."""
        plain = {
            file: each for each in self.collection.pictures.unpaired() if (file := self.files.get(each.id, "")) in names
        }
        self.task.report("Looking for cartoons", 0.99)
        cartoons = cartoons_among(sorted(plain), lambda file: pixels_of(plain[file].file))
        for done, file in enumerate(self.task.counting("Reading cartoon", cartoons), 1):
            with suppress(CurationError):  # A curator has paired or deleted it meanwhile.
                check(add_example(names[file], plain.pop(file), None))
                self.added += 1
                self.notes["unpaired"] = [note for note in self.notes["unpaired"] if note[0] != file]
            self.save_report(left=len(cartoons) - done)
        return [str(picture.id) for picture in plain.values()]

    def decode(self, listed: PictureEntry) -> Pixels | None:
        try:
            return as_kept(read_photo(BytesIO(self.contents.take(listed.file))))
        except (ArchiveError, PhotoError) as error:
            self.notes["unreadable"].append((listed.file, str(error)))
            return None

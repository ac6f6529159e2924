"""Deleting examples, and with them, for a sitter who withdraws consent, every copy and all that was learned.

A file that was trained elsewhere is checked by what it holds, and any match is a guess. A `detailed` or `cartoon` style
holds only drawings and an artist only the shapes of faces, so none can be ruled out. The others keep both pictures.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from toonsite.curation.fingerprints import Fingerprint
from toonsite.curation.kinds import LEAST_EXAMPLES
from toonsite.curation.methods import CARTOON, DETAILED
from toonsite.curation.models import (
    Action,
    Change,
    Collection,
    Example,
    Kind,
    Picture,
    Task,
    Trial,
    UsedExample,
    Version,
)
from toonsite.curation.publishing import make_live, remove_version
from toonsite.curation.wording import counted, listed
from toonsite.jobs.models import PENDING, Status

REDACTED = "[purged]"

Recogniser = Callable[[Fingerprint], bool]


@dataclass(frozen=True, eq=False)
class Item:
    """An example, or an unpaired picture."""

    row: Example | Picture

    @cached_property
    def pictures(self) -> list[Picture]:
        return list(self.row.pictures.values()) if isinstance(self.row, Example) else [self.row]

    @property
    def key(self) -> str:
        return str(self.pictures[-1].id)

    @cached_property
    def fingerprint(self) -> Fingerprint:
        return _fingerprint_of([self])


@dataclass
class Guess:
    """A version that seems to hold some of the pictures, with each of its examples that is like one of them."""

    version: Version
    matches: list[tuple[UsedExample, Item]]


@dataclass
class Deletion:
    collection: Collection
    examples: list[Example]
    unpaired: list[Picture]

    @cached_property
    def chosen(self) -> list[Item]:
        return [*map(Item, self.examples), *map(Item, self.unpaired)]

    @property
    def pictures(self) -> list[Picture]:
        return _pictures_of(self.chosen)

    @cached_property
    def copies(self) -> list[Item]:
        """In any collection, whatever has the same photo or drawing, even resized or saved again."""
        return self._linked_to(self.chosen, Fingerprint.is_copy_of)

    @cached_property
    def lookalikes(self) -> list[Item]:
        """What seems to be the same picture cropped, turned or mirrored. That is a guess, so the curator decides."""
        return self._linked_to(self.chosen + self.copies, Fingerprint.resembles)

    @cached_property
    def doubtful(self) -> list[Item]:
        """The lookalikes that only share a cartoon's features. They are not ticked at first."""
        likely = {item.key for item in self._linked_to(self.chosen + self.copies, Fingerprint.has_face_of)}
        return [item for item in self.lookalikes if item.key not in likely]

    @cached_property
    def certain_versions(self) -> list[Version]:
        """Those that hold any of them, or a copy."""
        doomed = _fingerprint_of(self.chosen + self.copies)
        return _versions({each.version_id for each, held in self._held.items() if doomed.is_copy_of(held)})

    @cached_property
    def guesses(self) -> list[Guess]:
        items = self.chosen + self.copies + self.lookalikes
        matches = defaultdict(list)
        for each in self._holding(_recogniser(items, spared=[])):
            distances = {item: item.fingerprint.distance_to(self._held[each]) for item in items}
            matches[each.version_id].append((each, min(distances, key=distances.__getitem__)))
        return [Guess(each, matches[each.id]) for each in _versions(matches) if each not in self.certain_versions]

    def starter_versions(self) -> list[Version]:
        """Those that hold them in a file of the package, which is beyond a purge's reach."""
        starters = self.collection.versions.exclude(starter="")
        return [each for each in starters if any(one in self.examples for _, one in each.used_and_current_examples())]

    def unchecked_versions(self) -> list[Version]:
        """The others that cannot be ruled out."""
        found = [*self.certain_versions, *(guess.version for guess in self.guesses)]
        return [version for version in _versions(self._partly_known) if version not in found]

    @transaction.atomic
    def delete(self, curator_id: int | None) -> None:
        self.collection.lock()
        for things, noun in ((self.examples, "example"), (self.unpaired, "unpaired picture")):
            if things:
                Change.record(curator_id, self.collection, f"Deleted {listed(things, noun)}")
        _delete(self.chosen)

    @transaction.atomic
    def purge(self, curator_id: int | None, also: list[str]) -> list[str]:
        """`also` names the lookalikes and the versions that were ticked. Returns what the curator must know."""
        self.collection.lock()
        spared = [item for item in self.lookalikes if item.key not in also]
        doomed = [item for item in self.chosen + self.copies + self.lookalikes if item not in spared]
        is_doomed = _recogniser(doomed, spared)
        used = self._holding(is_doomed)
        suspects = {each.version_id for each in used}
        # A guess that rests only on spared lookalikes falls with them.
        tickable = suspects | {version.id for version in self.unchecked_versions()}
        gone = {each for each in tickable if str(each) in also} | {version.id for version in self.certain_versions}
        left = _versions((suspects | self._partly_known) - gone)
        for collection in {item.row.collection for item in doomed}:
            here = [item for item in doomed if item.row.collection == collection]
            _redact(collection, {str(each) for item in here for each in (item.row, *item.pictures)})
            Change.record(curator_id, collection, f"Purged {counted(len(_pictures_of(here)), 'picture')}")
        _delete(doomed)
        _delete_test_photos(is_doomed)
        notes = [note for version in _versions(gone) if (note := _withdraw(version, used, curator_id))]
        if left:
            notes.append(f"These may hold the sitter, and are still here: {', '.join(map(str, left))}")
            Change.record(curator_id, self.collection, notes[-1])
        return notes

    def _holding(self, is_doomed: Recogniser) -> list[UsedExample]:
        return [each for each, held in self._held.items() if is_doomed(held)]

    @cached_property
    def _held(self) -> dict[UsedExample, Fingerprint]:
        return {each: each.full_fingerprint for each in UsedExample.objects.filter(version__starter="")}

    @cached_property
    def _partly_known(self) -> set[UUID]:
        """The versions that keep too little of some example to recognise its photo."""
        keeps_no_photos = Q(version__method__in=(DETAILED, CARTOON)) | Q(version__collection__kind=Kind.ARTIST)
        from_elsewhere = UsedExample.objects.filter(keeps_no_photos, version__starter="", drawing_digest="")
        blank = {each.version_id for each in self._held if not each.fingerprint}
        return blank | set(from_elsewhere.values_list("version", flat=True))

    def _linked_to(self, known: list[Item], matches: Callable[[Fingerprint, Fingerprint], bool]) -> list[Item]:
        """A match can bring a new picture, such as another drawing of the photo, so its matches count too."""
        keys = {item.key for item in known}
        rest, found, newest = [item for item in self._everything if item.key not in keys], [], known
        while newest:
            wanted = _fingerprint_of(newest)
            newest = [item for item in rest if matches(wanted, item.fingerprint)]
            rest = [item for item in rest if item not in newest]
            found += newest
        return found

    @cached_property
    def _everything(self) -> list[Item]:
        examples = Example.objects.with_pictures().select_related("collection")
        return [*map(Item, examples), *map(Item, Picture.objects.unpaired().select_related("collection"))]


def awaited_fingerprints(collection: Collection, curator_id: int | None) -> Task | None:
    """The task that a purge has to wait for, if any. Once it has failed, a purge goes ahead with what is known."""
    if not (
        Picture.objects.filter(fingerprint__isnull=True).exists()
        or Version.objects.without_fingerprints().exists()
        or Trial.of_own_photos().filter(fingerprint__isnull=True).exists()
    ):
        return None
    tasks = Task.objects.filter(action=Action.FINGERPRINT)
    task = tasks.filter(status__in=PENDING).first() or Task.start(Action.FINGERPRINT, collection, curator_id)
    return None if tasks.filter(status=Status.FAILED).exists() else task


def _recogniser(doomed: list[Item], spared: list[Item]) -> Recogniser:
    wanted, innocent = _fingerprint_of(doomed), _fingerprint_of(spared)
    return lambda held: wanted.is_copy_of(held) or (wanted.resembles(held) and not innocent.is_copy_of(held))


def _delete_test_photos(is_doomed: Recogniser) -> None:
    """One that cannot be checked, or is not drawn yet, goes too, since its curator need only send it again."""
    for task in Task.objects.filter(action=Action.TRY_PHOTO, status__in=PENDING):
        task.cancel("a sitter was purged meanwhile; send the photo again")
    transaction.on_commit(Task.discard_spent_uploads)
    for trial in Trial.of_own_photos():
        if not trial.fingerprint or is_doomed(Fingerprint(trial.fingerprint)):
            trial.delete()


def _withdraw(version: Version, purged: list[UsedExample], curator_id: int | None) -> str:
    """It goes at once, even if it is live, so that no failure afterwards can leave the sitter on offer."""
    collection, note = version.collection, ""
    if version.is_live:
        make_live(collection, None, curator_id, f"Stopped offering version {version.number}, for a purge")
        note = _replace(version, purged, curator_id)
    Change.record(curator_id, collection, f"Purged version {version.number}")
    remove_version(version)
    return note


def _replace(version: Version, purged: list[UsedExample], curator_id: int | None) -> str:
    """Starts retraining if that is possible, and says what users get."""
    collection, alike = version.collection, version.training_arguments(without=purged)
    if len(alike["examples"]) < LEAST_EXAMPLES[collection.kind]:
        return f"Users cannot choose {collection} until you publish another version: too few approved examples are left"
    if version.examples_are_guessed:  # so the old confirmation of consent may not cover them
        Task.start(Action.TRAIN, collection, curator_id, arguments=alike)
        return (
            f"Users cannot choose {collection} until you publish another version. One is being trained from the "
            "examples that seem to be the old one's: check what it learned from"
        )
    arguments = {
        **alike,
        "replaces": version.number,
        "confirmed_at": version.confirmed_at and version.confirmed_at.isoformat(),
        "confirmed_by": version.confirmed_by_id,
        "shows_examples": version.shows_examples,
    }
    Task.start(Action.RETRAIN, collection, curator_id, arguments=arguments)
    return f"{version} is gone, and the one that is trained without the sitter takes its place"


def _delete(items: list[Item]) -> None:
    Picture.objects.filter(id__in=[picture.id for picture in _pictures_of(items)]).delete()


def _versions(ids: Iterable[UUID]) -> list[Version]:
    return list(Version.objects.filter(id__in=ids).select_related("collection").order_by("collection", "-number"))


def _pictures_of(items: Iterable[Item]) -> list[Picture]:
    return [picture for item in items for picture in item.pictures]


def _fingerprint_of(items: Iterable[Item]) -> Fingerprint:
    return Fingerprint.of(*(picture.known_fingerprint for picture in _pictures_of(items)))


def _redact(collection: Collection, names: set[str]) -> None:
    """Takes examples' names and pictures' paths, which may be their sitters', out of the log and the reports."""
    _redact_log(collection, names)
    echoes = {f"the same as {name}" for name in names}
    for task in collection.tasks.exclude(outcome={}):
        outcome = {
            heading: [[REDACTED, ""] if name in names or why in echoes else [name, why] for name, why in notes]
            for heading, notes in task.outcome.items()
            if isinstance(notes, list)
        }
        collection.tasks.filter(id=task.id).update(outcome=task.outcome | outcome)
    for version in collection.versions.exclude(skipped={}):
        skipped = {name: why for name, why in version.skipped.items() if name not in names}
        collection.versions.filter(id=version.id).update(skipped=skipped)


def _redact_log(collection: Collection, names: set[str]) -> None:
    """Only where the log's sentences put a name, since an example may be called `1` or `version`."""
    name = f"(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"
    mention = re.compile(rf"(\(|, |landmarks of |^Took |^Purged ){name}(?=, |\)|'s | apart$)")
    credit = re.compile(rf"^(Set the (?:source|licence) of ){name} to .*", re.DOTALL)  # the credit may name them too
    for change in Change.objects.filter(Q(collection=collection) | Q(collection=None)):
        what = credit.sub(rf"\1{REDACTED}", mention.sub(rf"\1{REDACTED}", change.what))
        if what != change.what:
            Change.objects.filter(id=change.id).update(what=what)

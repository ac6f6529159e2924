"""Each photo is analysed once. The findings go to storage, and the last photos stay in memory."""

import zlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from synthesis import Analysis, give_back_memory
from toonsite.photos.models import Photo
from toonsite.photos.storing import discard, store
from toonsite.studio.models import SavedAnalysis

PHOTOS_IN_MEMORY = 2
FINDINGS_OF_A_FEW = 14  # those of four sitters
_recent: OrderedDict[UUID, Analysis] = OrderedDict()


@contextmanager
def stored_analysis(photo_id: UUID) -> Iterator[Analysis]:
    """What the block finds is saved, even if its job is dropped half-way."""
    saved, _ = SavedAnalysis.objects.get_or_create(photo_id=photo_id)
    analysis = _recent.pop(photo_id, None)
    _lighten_the_others()
    if analysis is None or analysis.finding_count < saved.findings:
        while len(_recent) >= PHOTOS_IN_MEMORY:
            _recent.popitem(last=False)
        pixels = analysis.picture if analysis else Photo.objects.get(id=photo_id).pixels()
        analysis = Analysis(pixels, _read(saved))
    _recent[photo_id] = analysis
    try:
        yield analysis
    finally:
        if analysis.finding_count > saved.findings:
            _save(analysis, saved)


def is_in_memory(photo_id: UUID) -> bool:
    return photo_id in _recent


def _lighten_the_others() -> None:
    """Drafts are heavy, and quick to make again. A group is heavy even without them, and is read again if need be."""
    for photo_id in list(_recent):
        _recent[photo_id].stages.clear()
        if _recent[photo_id].finding_count > FINDINGS_OF_A_FEW:
            del _recent[photo_id]
            give_back_memory()


def _read(saved: SavedAnalysis) -> bytes | None:
    if not saved.file:
        return None
    try:
        with saved.file.open("rb") as file:
            return zlib.decompress(file.read())
    except FileNotFoundError:  # Another worker has just replaced it.
        return None


def _save(analysis: Analysis, saved: SavedAnalysis) -> None:
    content = zlib.compress(analysis.to_bytes(), level=1)
    name = store(f"photos/{saved.photo_id}.analysis", content)
    unchanged = SavedAnalysis.objects.filter(photo_id=saved.photo_id, findings=saved.findings)
    if not unchanged.update(file=name, byte_count=len(content), findings=analysis.finding_count):
        discard(name)
    elif saved.file.name:
        discard(saved.file.name)

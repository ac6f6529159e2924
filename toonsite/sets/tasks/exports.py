"""Making one file of one person."""

from dataclasses import replace

from django.db.models import Avg

from toonsite.jobs.errors import JobError
from toonsite.jobs.models import Status
from toonsite.outputs import Output, make_file
from toonsite.outputs.rasters import raster_file
from toonsite.outputs.sets import FileKind
from toonsite.photos.decoding import read_photo
from toonsite.photos.storing import store
from toonsite.sets.models import Export, MatchingSet, busts_of, exports_of
from toonsite.sets.zipping import OUTDATED, needs_drawing
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.tasks.analyses import stored_analysis

# It bounds the time that packing takes, and the room that a ZIP and its files take meanwhile.
MOST_MEGABYTES = 1500


def perform(export: Export) -> None:
    check_weight(export.bust.person.matching_set)
    kind = FileKind(Output(**export.output), export.size)
    content = _content(export, kind)
    export.finish(file=store(f"drawings/{export.id}{kind.output.suffix}", content), byte_count=len(content))


def check_weight(matching_set: MatchingSet) -> None:
    """Judged by the files so far, so that the refusal comes after the first of them and not the last."""
    kinds = (
        exports_of(matching_set).filter(status=Status.DONE).values("output", "size").annotate(mean=Avg("byte_count"))
    )
    people = busts_of(matching_set).filter(status=Status.DONE).count()
    if people * sum(kind["mean"] for kind in kinds) > MOST_MEGABYTES * 10**6:
        raise JobError(f"the ZIP would be over {MOST_MEGABYTES:,} MB; choose fewer or smaller sizes, or JPEG or WebP")


def _content(export: Export, kind: FileKind) -> bytes:
    bust, catalogue = export.bust, Catalogue()
    if not needs_drawing(kind, bust.engine_options):
        with bust.file.open("rb") as file:
            if kind == FileKind(Output(), bust.engine_options.size):
                return bytes(file.read())
            return raster_file(read_photo(file), kind.output, kind.size)
    if bust.cache_key != catalogue.cache_key(bust.engine_options):
        raise JobError(OUTDATED)
    arguments = catalogue.for_engine(replace(bust.engine_options, face=bust.person.face, size=kind.size))
    assert bust.person.photo_id
    with stored_analysis(bust.person.photo_id) as analysis:
        return make_file(analysis, kind.output, **arguments, credits=bust.credits, on_stage=export.report)

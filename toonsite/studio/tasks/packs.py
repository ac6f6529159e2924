"""Drawing a sticker pack."""

from io import BytesIO
from zipfile import ZipFile

from synthesis import Stage
from toonsite.jobs.errors import JobError
from toonsite.outputs.packs import make_pack
from toonsite.photos.storing import discard, store
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.models import Pack
from toonsite.studio.tasks.analyses import stored_analysis


def perform(pack: Pack) -> None:
    if pack.photo_id is None:
        raise JobError("its photo has been deleted")
    catalogue, options = Catalogue(), pack.engine_options
    arguments, credits = catalogue.for_engine(options), catalogue.credits(options)
    pack.report(Stage.DRAWING)
    with stored_analysis(pack.photo_id) as analysis, ZipFile(content := BytesIO(), "w") as archive:
        for name, file in make_pack(analysis, words=pack.words, credits=credits, **arguments):
            archive.writestr(name, file)
    earlier = pack.file.name
    pack.finish(
        file=store(f"drawings/{pack.id}.zip", content.getvalue()),
        contents=archive.namelist(),
        byte_count=len(content.getvalue()),
        credits=credits,
        cache_key=catalogue.cache_key(options),
    )
    if earlier:
        discard(earlier)

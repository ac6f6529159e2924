from tests.toonsite.access.rule import OWNER, PUBLIC
from tests.toonsite.drawings import pack_of
from toonsite.studio.models import Rendition, RenditionKind

PACK = OWNER.at(pack_id=lambda world: world.pack.id)
RULES = {
    "home": PUBLIC,
    "my-drawings": PUBLIC,  # each sees their own
    "drawing": OWNER,
    "drawing-progress": OWNER,
    "drawing-quick-preview": OWNER,
    "drawing-display": OWNER,
    "drawing-preview": OWNER,
    "drawing-download": OWNER,
    "drawing-explain": OWNER,
    "drawing-edit": OWNER,
    "drawing-delete": OWNER,
    "drawing-stickers": OWNER,
    "my-packs": PUBLIC,  # each sees their own
    "pack": PACK,
    "pack-progress": PACK,
    "pack-download": PACK,
    "pack-delete": PACK,
    "pack-sticker": OWNER.at(pack_id=lambda world: world.pack.id, name=lambda world: "smile.webp"),
    "photo-preview": OWNER,
    "photo-draw": OWNER,
    "photo-delete": OWNER,
    "rendition": OWNER.at(rendition_id=lambda world: world.rendition.id),
}


def furnish(world):
    photo = world.drawing.photo
    world.rendition = Rendition.objects.create(
        photo=photo, kind=RenditionKind.BEFORE, options={}, file=photo.preview.name
    )
    world.pack = pack_of(world.drawing)

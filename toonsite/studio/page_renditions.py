"""What the studio offers round a drawing: its "before", the faces, the photo in every style, and what stands out."""

from dataclasses import dataclass, replace
from typing import Self

from synthesis import Options
from toonsite.photos.models import Photo
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.correcting import corrected
from toonsite.studio.models import Correction, Drawing, Rendition, RenditionKind
from toonsite.studio.renditions import ask_for, look_up, unsaved

THUMBNAIL_SIZE = 256


@dataclass(frozen=True)
class PageRenditions:
    before: Rendition
    faces: Rendition
    variants: Rendition
    thumbnails: dict[str, Rendition]

    @classmethod
    def of(cls, drawing: Drawing, photo: Photo, corrections: list[Correction], catalogue: Catalogue) -> Self:
        """They are asked for only once the drawing has ended, since it comes first."""
        options = drawing.engine_options
        artist = (
            options.artist if options.artist in catalogue.artists else next(iter(catalogue.artists), options.artist)
        )
        each_style = [corrected(Options(style, face=options.face), corrections) for style in catalogue.style_titles]
        framing = replace(options, colours=None, backdrop=None, expression=None, corrections_by_face=())
        # A beard that is left out is no trait.
        caricature = Options(PHOTO_STYLE, caricature=1, artist=artist, corrections_by_face=options.corrections_by_face)
        caricature = replace(caricature, face="all" if options.shows_everyone else options.face)
        wanted = [
            unsaved(photo, RenditionKind.BEFORE, framing, catalogue),
            unsaved(photo, RenditionKind.FACES, Options(PHOTO_STYLE), catalogue),
            *(_thumbnail(photo, each, catalogue) for each in each_style),
            unsaved(photo, RenditionKind.VARIANTS, caricature, catalogue),
        ]
        find = look_up if drawing.is_pending or drawing.refused else ask_for
        before, faces, *thumbnails, variants = find(photo, wanted)
        return cls(before, faces, variants, dict(zip(catalogue.style_titles, thumbnails, strict=True)))

    @property
    def awaited(self) -> list[Rendition]:
        renditions = [self.before, self.faces, self.variants, *self.thumbnails.values()]
        return [rendition for rendition in renditions if rendition.is_pending and not rendition._state.adding]


def ready_preview(drawing: Drawing, catalogue: Catalogue) -> Rendition | None:
    """The finished thumbnail that has this drawing's very options, if there is one."""
    if drawing.photo is None:
        return None
    [thumbnail] = look_up(drawing.photo, [_thumbnail(drawing.photo, drawing.engine_options, catalogue)])
    return thumbnail if thumbnail.is_done else None


def _thumbnail(photo: Photo, options: Options, catalogue: Catalogue) -> Rendition:
    return unsaved(photo, RenditionKind.THUMBNAIL, replace(options, size=THUMBNAIL_SIZE), catalogue)

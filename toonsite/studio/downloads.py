"""A drawing in the shape, format and size that its owner asks for."""

import re
from dataclasses import dataclass, replace

from django import forms

from synthesis import Image as Pixels
from synthesis import Options
from toonsite.photos import encoding, shapes
from toonsite.photos.decoding import read_photo
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.forms import radios
from toonsite.studio.models import Drawing, Rendition, RenditionKind
from toonsite.studio.renditions import unsaved

SHAPES = {"picture": "Picture", "avatar": "Round avatar", "sticker": "Sticker", "animation": "Animation"}
FORMATS = {"png": "PNG", "jpg": "JPEG", "webp": "WebP"}
SIZES = (512, 1024, 2048)
ANIMATION_SIZE = 512
BOTH_EDGES = [[(0.0, 0.0), (0.0, 1.0)], [(1.0, 0.0), (1.0, 1.0)]]
ENCODERS = {"png": encoding.to_png, "jpg": encoding.to_jpeg, "webp": encoding.to_webp}
FLAT_STARTERS = ("toon", "anime", "line", "doodle", "flat", "cel")


def offers_vector(options: Options, catalogue: Catalogue) -> bool:
    """Whether the style's look is flat, so that it can be an SVG. Borrowed shapes make no difference."""
    entry = catalogue.styles.get(options.style)
    return bool(entry and (entry.is_cartoonists or entry.version.starter in FLAT_STARTERS))


@dataclass(frozen=True)
class Download:
    drawing: Drawing
    shape: str = "picture"
    format: str = "png"
    size: int = 1024

    @property
    def suffix(self) -> str:
        if self.shape == "animation":
            return "gif"
        # JPEG has no transparency, which is the point of a sticker.
        return "png" if (self.shape, self.format) == ("sticker", "jpg") else self.format

    @property
    def file_name(self) -> str:
        printable = "".join(each if each.isprintable() else " " for each in self.drawing.name)
        stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable).split()).strip(". ")[:60] or "Cartoon"
        return f"{stem}{'' if self.shape == 'picture' else ' ' + self.shape}.{self.suffix}"

    def rendition_needed(self, catalogue: Catalogue) -> Rendition | None:
        """What a worker must draw first, if the finished picture will not do."""
        drawing, drawn = self.drawing, self.drawing.engine_options
        if drawing.photo is None:
            return None
        if self.shape == "animation":
            return unsaved(drawing.photo, RenditionKind.ANIMATION, _animated(drawn), catalogue, drawing=drawing)
        options = self._reshaped(drawn)
        # A newer version of the style would draw another picture, so then this one is enlarged.
        if options == drawn and (self.size <= drawn.size or not drawing.is_current(catalogue)):
            return None
        options = replace(options, size=max(self.size, drawn.size))
        return unsaved(drawing.photo, RenditionKind.REDRAWING, options, catalogue, drawing=drawing)

    def content(self, rendition: Rendition | None) -> bytes:
        """From the rendition that it needed, if it needed one."""
        drawn_size = self.drawing.engine_options.size
        is_as_drawn = self.size == drawn_size or (self.size > drawn_size and rendition)
        with (rendition or self.drawing).file.open("rb") as file:
            if self.shape == "animation" or ((self.shape, self.format) == ("picture", "png") and is_as_drawn):
                return bytes(file.read())
            return ENCODERS[self.suffix](
                self._cut(read_photo(file), rendition.answer if rendition else self.drawing.heads)
            )

    def _cut(self, pixels: Pixels, heads: shapes.Outlines | None) -> Pixels:
        if self.shape != "avatar":
            return (shapes.sticker if self.shape == "sticker" else shapes.resized)(pixels, self.size)
        if heads is None:  # It was drawn before heads were recorded, and a group's may be anywhere.
            heads = BOTH_EDGES if self.drawing.engine_options.shows_everyone else []
        return shapes.avatar(pixels, self.size, heads)

    def _reshaped(self, drawn: Options) -> Options:
        if self.shape == "sticker":
            return drawn.cut_out()
        # A lone head in a whole photo has too few pixels, so it is drawn closer, against the same background.
        is_alone = self.drawing.heads is not None and len(self.drawing.heads) == 1
        if self.shape == "avatar" and drawn.frame == "original" and is_alone and not drawn.is_framed_by_hand:
            return replace(drawn, frame="portrait", background=drawn.background or "photo")
        return drawn


class DownloadForm(forms.Form):
    shape = radios("Shape")
    format = radios("Format", list(FORMATS.items()))
    size = radios("Size", [(size, f"{size} px") for size in SIZES])

    def __init__(self, drawing: Drawing, can_redraw: bool, data: dict[str, str] | None = None) -> None:
        super().__init__(data, initial={"shape": Download.shape, "format": Download.format, "size": Download.size})
        self.drawing = drawing
        self.fields["shape"] = radios("Shape", [(shape, SHAPES[shape]) for shape in _shapes_of(drawing, can_redraw)])
        self.fields["shape"].error_messages["invalid_choice"] = "this drawing cannot be had in that shape"
        for field in self.fields.values():
            field.widget.attrs["form"] = "download-as"

    @property
    def download(self) -> Download:
        chosen = dict(self.initial) | {name: value for name, value in self.cleaned_data.items() if value}
        return Download(self.drawing, chosen["shape"], chosen["format"], int(chosen["size"]))


def _shapes_of(drawing: Drawing, can_redraw: bool) -> list[str]:
    """A cut-out and an animation are drawn from the photo."""
    if can_redraw:
        return list(SHAPES)
    return ["picture", "avatar", *(["sticker"] if drawing.engine_options.effective_background == "transparent" else [])]


def _animated(drawn: Options) -> Options:
    """A GIF has no soft transparency."""
    background = "#ffffff" if drawn.effective_background == "transparent" else drawn.background
    return replace(drawn, size=ANIMATION_SIZE, background=background)

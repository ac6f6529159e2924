"""A drawing in the shape, format and size that its owner asks for."""

import re
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.text import capfirst

from synthesis import OptionError, Options
from toonsite.outputs.credits import required_credit
from toonsite.outputs.output import LONGEST_CAPTION, Output, reshaped
from toonsite.outputs.rasters import raster_file
from toonsite.photos import encoding
from toonsite.photos.decoding import read_photo
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.forms import radios
from toonsite.studio.models import Drawing, Rendition, RenditionKind
from toonsite.studio.renditions import unsaved

SHAPES = {"picture": "Picture", "avatar": "Round avatar", "sticker": "Sticker", "animation": "Animation"}
FORMATS = {"png": "PNG", "jpg": "JPEG", "webp": "WebP"}  # SVG and PDF have buttons of their own.
PAPERS = {"a4": "A4", "letter": "Letter", "4x6": "4×6 in"}
SIZES = (512, 1024, 2048)
POSTER_SIZE = 4096  # which only a worker handles
ANIMATION_SIZE = 512
BOTH_EDGES = [[(0.0, 0.0), (0.0, 1.0)], [(1.0, 0.0), (1.0, 1.0)]]
FLAT_STARTERS = ("toon", "anime", "line", "doodle", "flat", "cel")
NOT_FLAT = "this style is textured or softly lit, so it cannot be a vector"
NOT_REDRAWABLE = "this drawing cannot be drawn again as it is, so it cannot be had {}"


def offers_vector(options: Options, catalogue: Catalogue) -> bool:
    """Whether the style's look is flat, so that it can be an SVG. Borrowed shapes make no difference."""
    entry = catalogue.styles.get(options.style)
    return bool(entry and (entry.is_cartoonists or entry.version.is_flat or entry.version.starter in FLAT_STARTERS))


@dataclass(frozen=True)
class Download:
    drawing: Drawing
    output: Output
    size: int
    is_animation: bool = False

    @property
    def suffix(self) -> str:
        return ".gif" if self.is_animation else self.output.suffix

    @property
    def file_name(self) -> str:
        printable = "".join(each if each.isprintable() else " " for each in self.drawing.name)
        stem = " ".join(re.sub(r'[\\/:*?"<>|]', " ", printable).split()).strip(". ")[:60] or "Cartoon"
        shape = "animation" if self.is_animation else self.output.shape
        return f"{stem}{'' if shape == 'picture' else ' ' + shape}{self.suffix}"

    def rendition_needed(self, catalogue: Catalogue) -> Rendition | None:
        """What a worker must draw first, if the finished picture will not do."""
        drawing, drawn = self.drawing, self.drawing.engine_options
        if drawing.photo is None:
            return None
        if self.is_animation:
            return unsaved(drawing.photo, RenditionKind.ANIMATION, _animated(drawn), catalogue, drawing=drawing)
        options = reshaped(drawn, self.output.shape, is_alone=len(drawing.heads or ()) == 1)
        # A newer version of the style would draw another picture, so then this one is enlarged.
        if options == drawn and not drawing.is_current(catalogue):
            return None
        if self.output.is_document or self.size == POSTER_SIZE:
            fields = {"drawing": drawing, "output": asdict(self.output)}
            return unsaved(drawing.photo, RenditionKind.FILE, replace(drawn, size=self.size), catalogue, **fields)
        if options == drawn and self.size <= drawn.size:
            return None
        options = replace(options, size=max(self.size, drawn.size))
        return unsaved(drawing.photo, RenditionKind.REDRAWING, options, catalogue, drawing=drawing)

    def content(self, redrawing: Rendition | None) -> bytes:
        """From the finished picture, or from the one that was drawn for it."""
        drawn_size = self.drawing.engine_options.size
        is_as_drawn = self.size == drawn_size or (self.size > drawn_size and redrawing)
        with (redrawing or self.drawing).file.open("rb") as file:
            if self.output == Output() and is_as_drawn:
                return encoding.with_resolution(file.read())
            pixels = read_photo(file)
        heads = redrawing.answer if redrawing else self.drawing.heads
        if heads is None:  # It was drawn before heads were recorded, and a group's may be anywhere.
            heads = BOTH_EDGES if self.drawing.engine_options.shows_everyone else []
        return raster_file(pixels, self.output, self.size, heads, required_credit(self.drawing.credits))


class DownloadForm(forms.Form):
    """The page shows it as two forms. That for print is posted, which keeps a caption out of addresses and logs."""

    shape = radios("Shape")
    format = radios("Format", [*FORMATS.items(), ("svg", "SVG"), ("pdf", "PDF")])
    size = radios("Size", [(size, f"{size} px") for size in (*SIZES, POSTER_SIZE)])
    paper = radios("Paper", list(PAPERS.items()))
    caption = forms.CharField(label="Caption", required=False, max_length=LONGEST_CAPTION)

    def __init__(self, drawing: Drawing, can_redraw: bool, data: dict[str, str] | None = None) -> None:
        initial = asdict(Output()) | {"size": Options.size}
        super().__init__(data, auto_id="download-%s", initial=initial)
        self.drawing, self.can_redraw = drawing, can_redraw
        self.fields["shape"] = radios("Shape", [(shape, SHAPES[shape]) for shape in _shapes_of(drawing, can_redraw)])
        self.fields["shape"].error_messages["invalid_choice"] = "this drawing cannot be had in that shape"
        self.fields["format"].widget.choices = list(FORMATS.items())
        if not can_redraw:
            self.fields["size"].widget.choices = [(size, f"{size} px") for size in SIZES]
        for name, field in self.fields.items():
            field.widget.attrs["form"] = "print-as" if name in ("paper", "caption") else "download-as"

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue()

    @property
    def picture_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in ("shape", "format", "size")]

    @property
    def why_no_vector(self) -> str:
        if not self._is_redrawable:
            return NOT_REDRAWABLE.format("as a vector")
        return "" if offers_vector(self.drawing.engine_options, self.catalogue) else NOT_FLAT

    @property
    def _is_redrawable(self) -> bool:
        return self.can_redraw and self.drawing.is_current(self.catalogue)

    def clean_format(self) -> str:
        if self.cleaned_data["format"] == "svg" and self.why_no_vector:
            raise forms.ValidationError(self.why_no_vector)
        return str(self.cleaned_data["format"])

    def clean_size(self) -> str:
        if self.cleaned_data["size"] == str(POSTER_SIZE) and not self._is_redrawable:
            raise forms.ValidationError(NOT_REDRAWABLE.format("so large"))
        return str(self.cleaned_data["size"])

    def clean_caption(self) -> str:
        try:
            return Output("pdf", caption=self.cleaned_data["caption"]).caption
        except OptionError as error:
            raise forms.ValidationError(capfirst(f"{error}.")) from None

    @property
    def download(self) -> Download:
        chosen: dict[str, Any] = dict(self.initial) | {name: each for name, each in self.cleaned_data.items() if each}
        if chosen["shape"] == "animation":
            if chosen["format"] in FORMATS:
                return Download(self.drawing, Output(), ANIMATION_SIZE, is_animation=True)
            chosen["shape"] = "picture"  # The button for SVG was pressed while the animation was ticked.
        if chosen["format"] == "pdf":
            output = Output("pdf", chosen["shape"], chosen["paper"], chosen["caption"])
            return Download(self.drawing, output, Options.size)
        return Download(self.drawing, Output(chosen["format"], chosen["shape"]), int(chosen["size"]))


def _shapes_of(drawing: Drawing, can_redraw: bool) -> list[str]:
    """A cut-out and an animation are drawn from the photo."""
    if can_redraw:
        return list(SHAPES)
    return ["picture", "avatar", *(["sticker"] if drawing.engine_options.effective_background == "transparent" else [])]


def _animated(drawn: Options) -> Options:
    """A GIF has no soft transparency."""
    background = "#ffffff" if drawn.effective_background == "transparent" else drawn.background
    return replace(drawn, size=ANIMATION_SIZE, background=background)

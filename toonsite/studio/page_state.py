"""The studio page's state. The page says which parts it has seen, and is sent only those that have changed."""

import hashlib
import json
from dataclasses import dataclass, replace
from functools import cached_property

from django.forms import BoundField
from django.urls import reverse

from synthesis.options import RANGES, TRACED_EXPRESSIONS, VARIANTS
from toonsite.studio.catalogue import PHOTO_STYLE, Catalogue
from toonsite.studio.correcting import corrected
from toonsite.studio.corrections_panel import CorrectionsPanel
from toonsite.studio.downloads import DownloadForm
from toonsite.studio.explanations import PointForm, why_unexplained
from toonsite.studio.forms import OptionsForm
from toonsite.studio.models import Correction, Drawing, Rendition
from toonsite.studio.page_renditions import PageRenditions, ready_preview
from toonsite.studio.progress import progress_of


@dataclass(frozen=True)
class StyleChoice:
    slug: str
    title: str
    thumbnail: Rendition
    is_drafted: bool
    takes_shapes: bool
    is_designed: bool


def own_picture_url(drawing: Drawing) -> str:
    """The best of the drawing's own pictures, if it has one yet."""
    for name, file in (("display", drawing.display or drawing.file), ("quick-preview", drawing.quick_preview)):
        if file and not drawing.failure:
            return reverse(f"drawing-{name}", args=[drawing.id])
    return ""


@dataclass
class PageState:
    drawing: Drawing
    catalogue: Catalogue
    asked_to_correct: str = ""  # a face's number, from the page's address

    @cached_property
    def corrections(self) -> list[Correction]:
        return list(self.drawing.photo.corrections.all()) if self.drawing.photo else []

    @cached_property
    def renditions(self) -> PageRenditions | None:
        photo = self.drawing.photo
        return PageRenditions.of(self.drawing, photo, self.corrections, self.catalogue) if photo else None

    @cached_property
    def status(self) -> str:
        return progress_of(self.drawing) if self.drawing.is_pending else ""

    @cached_property
    def picture_url(self) -> str:
        """The best that there is so far."""
        drawing = self.drawing
        if own := own_picture_url(drawing):
            return own
        thumbnail = ready_preview(drawing, self.catalogue) if drawing.is_pending else None
        return thumbnail.url if thumbnail else ""

    @property
    def progress_url(self) -> str:
        """It says what the page has, so that the view can wait for more without working out this state."""
        drawing = self.drawing
        if drawing.is_pending:
            query = {"showing": own_picture_url(drawing)}
        else:
            query = {"awaiting": str(len(self.renditions.awaited if self.renditions else ()))}
        return reverse("drawing-progress", args=[drawing.id], query=query)

    @property
    def framing(self) -> list[float]:
        return [getattr(self.drawing.engine_options, name) for name in RANGES]

    @cached_property
    def styles(self) -> list[StyleChoice]:
        thumbnails = self.renditions.thumbnails if self.renditions else {}
        catalogue, titles = self.catalogue, self.catalogue.style_titles
        return [
            StyleChoice(
                slug,
                titles[slug],
                each,
                catalogue.is_drafted(slug),
                catalogue.takes_shapes(slug),
                catalogue.is_designed(slug),
            )
            for slug, each in thumbnails.items()
        ]

    @property
    def realistic_expressions(self) -> tuple[str, ...]:
        """The choices that realistic shapes can show. The page hides the rest while those shapes are ticked."""
        return "", *TRACED_EXPRESSIONS

    @property
    def _words(self) -> dict[str, list[str]]:
        return (self.renditions and self.renditions.variants.answer) or {}

    @property
    def traits(self) -> list[BoundField] | None:
        """A slider for each that stands out or has been steered. None until they are known."""
        names = dict.fromkeys([*self._words.get("traits", []), *dict(self.drawing.engine_options.traits)])
        return [self.form[name] for name in names] if names or self._words else None

    @property
    def variants(self) -> list[tuple[int, str]]:
        words = self._words.get("variants", [])
        return [(number, words[number - 1] if number <= len(words) else f"Variant {number}") for number in VARIANTS]

    @property
    def face(self) -> object:
        """The one that is drawn: its number, or "all"."""
        options, found = self.drawing.engine_options, self.renditions and self.renditions.faces.answer
        return "all" if options.shows_everyone else options.face or (found and found["automatic"])

    @property
    def corrections_panel(self) -> CorrectionsPanel | None:
        """For the face that is drawn, or for one of a group. None until the faces have their numbers."""
        if not self.renditions or not (found := self.renditions.faces.answer):
            return None
        asked = next((each for each in found["numbers"] if str(each) == self.asked_to_correct), found["automatic"])
        return CorrectionsPanel(self.face if isinstance(self.face, int) else asked, self.corrections)

    @property
    def corrections_as_json(self) -> str:
        return json.dumps({each.field_name: each.value for each in self.corrections})

    @property
    def is_corrected_since(self) -> bool:
        """Whether what has been said of a face that it shows has changed since it was drawn."""
        drawn = self.drawing.engine_options
        then, now = dict(drawn.corrections_by_face), dict(corrected(drawn, self.corrections).corrections_by_face)
        return then.get(self.face) != now.get(self.face) if isinstance(self.face, int) else then != now

    @property
    def is_offered(self) -> bool:
        return self.catalogue.offers(self.drawing.engine_options)

    @property
    def is_artist_offered(self) -> bool:
        return self.catalogue.offers(replace(self.drawing.engine_options, style=PHOTO_STYLE, shapes=None))

    @cached_property
    def can_redraw(self) -> bool:
        """Whether a worker could draw this very picture in another shape or size."""
        return bool(self.drawing.photo_id) and (not self.drawing.is_done or self.drawing.is_current(self.catalogue))

    @cached_property
    def outdated(self) -> str:
        """Why a change would alter more than was asked for. Empty if it would not."""
        if not self.drawing.photo_id:
            return ""
        if self.can_redraw:
            return "Your corrections have changed since this was drawn." if self.is_corrected_since else ""
        if self.is_offered:
            return "The style or the artist has a new version, which any change will use."
        if self.catalogue.offers(replace(self.drawing.engine_options, shapes=None)):
            return "This drawing's shapes have been retired. Any change will use realistic ones, or those you choose."
        retired = "style" if self.is_artist_offered else "artist"
        return f"This drawing's {retired} has been retired. To change the drawing, choose another {retired}."

    @cached_property
    def form(self) -> OptionsForm:
        return OptionsForm.showing(self.catalogue, self.drawing.engine_options)

    @cached_property
    def download_form(self) -> DownloadForm:
        form = DownloadForm(self.drawing, self.can_redraw)
        form.catalogue = self.catalogue
        return form

    @property
    def why_unexplained(self) -> str:
        return why_unexplained(self.drawing, self.catalogue)

    @property
    def has_parts(self) -> bool:
        return self.catalogue.is_cartoonists(self.drawing.style_name)

    @property
    def point_form(self) -> PointForm:
        return PointForm(initial={"x": 50, "y": 50})

    @property
    def is_settled(self) -> bool:
        return not self.drawing.is_pending and not (self.renditions and self.renditions.awaited)

    @cached_property
    def marks(self) -> dict[str, str]:
        """A short mark for each part that there is to show, which changes when the part does."""
        drawing, made = self.drawing, self.renditions
        parts: dict[str, object] = {
            "status": (self.status, drawing.failure, drawing.is_done),
            "result": (drawing.id, drawing.is_pending, self.outdated),
            "downloads": self.can_redraw,
            "backdrops": drawing.style_name,
        }
        if made:
            renditions = {"faces": made.faces, "variants": made.variants}
            renditions |= {f"style:{slug}": each for slug, each in made.thumbnails.items()}
            parts |= {name: rendition.id for name, rendition in renditions.items() if rendition.is_done}
        return {name: hashlib.sha256(repr((name, state)).encode()).hexdigest()[:8] for name, state in parts.items()}

    def news(self, seen: str) -> dict[str, object]:
        """The parts whose marks are not among those `seen`."""
        changed = {name: True for name, mark in self.marks.items() if mark not in seen}
        return {**changed, "styles": [style for style in self.styles if f"style:{style.slug}" in changed]}

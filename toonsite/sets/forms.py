from collections.abc import Callable, Mapping
from typing import Any

from django import forms

from synthesis import Options
from toonsite.outputs import PAPERS, Output
from toonsite.outputs.set_names import LONGEST_NAME, tidy_name
from toonsite.outputs.sets import file_kinds, matching
from toonsite.sets.overview import Overview
from toonsite.sets.zipping import OUTDATED, needs_drawing
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.downloads import offers_vector
from toonsite.studio.forms import PLAIN, OptionsForm, problem_with, radios

BACKGROUNDS = {"": "The style's", PLAIN: "Plain", "transparent": "Transparent"}
SIZES = (256, 512, 1024, 2048, 4096)
FORMATS = {"png": "PNG", "jpg": "JPEG", "webp": "WebP", "svg": "SVG", "pdf": "PDF"}
SHAPES = {"picture": "Square", "avatar": "Round avatar", "sticker": "Sticker"}


class NameField(forms.CharField):
    def __init__(self, **arguments: Any) -> None:
        super().__init__(max_length=LONGEST_NAME, **arguments)

    def to_python(self, value: object) -> str:
        """One that is too long is left so, to be refused and not cut short."""
        text = super().to_python(value) or ""
        return text if len(text) > LONGEST_NAME else tidy_name(text)


class NameForm(forms.Form):
    name = NameField(label="Name", error_messages={"required": "give this person a name."})


class LookForm(forms.Form):
    """A set's name, and those of the studio's options that keep its people alike."""

    title = NameField(label="Name of the set", required=False)
    style = radios("Style")
    background = radios("Background", list(BACKGROUNDS.items()))
    plain_colour = forms.CharField(label="Plain colour", required=False, initial="#ffd23f", widget=forms.ColorInput)
    backdrop = forms.CharField(required=False)

    options: Options

    def __init__(self, catalogue: Catalogue, data: Mapping[str, Any] | None = None, **keywords: Any) -> None:
        super().__init__(data, **keywords)
        self.catalogue = catalogue
        self.fields["style"] = forms.ChoiceField(
            label="Style",
            choices=[(slug, entry.title) for slug, entry in catalogue.styles.items()],
            error_messages={"invalid_choice": "that one is no longer offered; choose another."},
        )

    @classmethod
    def showing(cls, catalogue: Catalogue, options: Options, title: str = "") -> "LookForm":
        initial = {"title": title, "style": options.style, "backdrop": options.backdrop}
        if options.background_colour:
            return cls(catalogue, initial=initial | {"background": PLAIN, "plain_colour": options.background})
        return cls(catalogue, initial=initial | {"background": options.background or ""})

    def clean(self) -> None:
        if self.errors:
            return
        studios = OptionsForm(self.catalogue, self.cleaned_data)
        if not studios.is_valid():
            raise forms.ValidationError(problem_with(studios))
        self.options = matching(studios.options)


def _ticks(
    label: str, choices: Mapping[Any, str], coerce: Callable[[Any], Any] = str
) -> forms.TypedMultipleChoiceField:
    return forms.TypedMultipleChoiceField(
        label=label,
        choices=list(choices.items()),
        coerce=coerce,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "choose at least one.", "invalid_choice": "this set cannot be had as %(value)s."},
    )


class ZipForm(forms.Form):
    sizes = _ticks("Sizes", {size: f"{size} px" for size in SIZES}, int)
    formats = _ticks("Formats", FORMATS)
    shape = radios("Shape", list(SHAPES.items()))
    paper = radios("Paper of a PDF", [(name, name.capitalize().replace("4x6", "4×6 in")) for name in PAPERS])

    choices: dict[str, Any]  # for an `Archive`

    def __init__(self, overview: Overview, data: Mapping[str, Any] | None = None) -> None:
        usual = {"sizes": [Options.size], "formats": [Output.format], "shape": Output.shape, "paper": Output.paper}
        super().__init__(data, initial=overview.archive.choices if overview.archive else usual)
        self.overview = overview
        self.has_vector = offers_vector(overview.matching_set.engine_options, overview.catalogue)
        if not self.has_vector:
            self.fields["formats"] = _ticks("Formats", {name: FORMATS[name] for name in FORMATS if name != "svg"})

    def clean(self) -> None:
        if self.errors:
            return
        given, overview = self.cleaned_data, self.overview
        self.choices = {
            "sizes": sorted(set(given["sizes"])),
            "formats": [name for name in FORMATS if name in given["formats"]],
            "shape": given["shape"] or Output.shape,
            "paper": given["paper"] if given["paper"] and "pdf" in given["formats"] else Output.paper,
        }
        if not overview.drawn + overview.pending:
            raise forms.ValidationError("nobody in this set has been drawn; add a photo first.")
        drawn = overview.matching_set.engine_options
        if overview.is_outdated and any(needs_drawing(kind, drawn) for kind in file_kinds(**self.choices)):
            raise forms.ValidationError(f"{OUTDATED}.")

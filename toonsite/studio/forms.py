from dataclasses import replace
from typing import Any, Self

from django import forms

from synthesis import OptionError, Options, backdrop_names, shapes_names
from synthesis.options import (
    BACKGROUNDS,
    BODIES,
    COLOURS,
    EXPRESSIONS,
    FRAMES,
    LEVELS,
    RANGES,
    STRENGTHS,
    TRACED,
    TRAITS,
    VARIANTS,
)
from toonsite.studio.catalogue import DEFAULTS, Catalogue
from toonsite.studio.correcting import Changes, changes_in

PLAIN = "plain"
AUTOMATIC = ("", "Automatic")
FRAME_LABELS = {"portrait": "Head and shoulders", "bust": "Centred bust", "original": "Whole photo"}
COLOUR_LABELS = {"own": "My photo's", "style": "The style's"}
BACKGROUND_LABELS = {"style": "The style's", "photo": "My photo's", "transparent": "Transparent"}
BODY_LABELS = {"cup": "With a cup", "trophy": "With a trophy", "wheelchair": "In a wheelchair"}


def in_words(name: str) -> str:
    return name.replace("-", " ").capitalize()


def radios(label: str, choices: Any = ()) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)


def slider(label: str, limits: tuple[float, float], step: float) -> forms.FloatField:
    widget = forms.NumberInput({"type": "range", "step": step})
    return forms.FloatField(label=label, min_value=limits[0], max_value=limits[1], required=False, widget=widget)


def problem_with(form: forms.Form) -> str:
    """The first thing that is wrong."""
    name, errors = next(iter(form.errors.items()))
    return f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])


class OptionsForm(forms.Form):
    """`synthesis.Options` as a form. Style, shapes and artist must be listed, since the engine also opens paths."""

    style = radios("Style")
    shapes = radios("Shapes")
    expression = radios("Expression", [("", "My own"), *((name, in_words(name)) for name in EXPRESSIONS)])
    face = forms.RegexField(r"^(all|[0-9]{1,3})\Z", required=False)
    automatic_face = forms.IntegerField(required=False)
    caricature = slider("Strength", STRENGTHS, 0.1)
    artist = radios("Artist")
    variant = forms.TypedChoiceField(choices=[(each, each) for each in VARIANTS], coerce=int, required=False)
    traits_of = forms.CharField(required=False)  # the face whose traits the sliders name
    body = radios("Small body", [("", "None"), *((name, BODY_LABELS.get(name, in_words(name))) for name in BODIES)])
    frame = radios("Show", [(name, FRAME_LABELS[name]) for name in FRAMES])
    zoom = slider("Zoom", RANGES["zoom"], 0.01)
    move_x = slider("Left and right", RANGES["move_x"], 0.01)
    move_y = slider("Up and down", RANGES["move_y"], 0.01)
    turn = slider("Turn", RANGES["turn"], 1)
    reset_framing = forms.BooleanField(required=False)
    colours = radios("Colours", [AUTOMATIC, *((name, COLOUR_LABELS[name]) for name in COLOURS)])
    background = radios(
        "Background", [AUTOMATIC, *((name, BACKGROUND_LABELS[name]) for name in BACKGROUNDS), (PLAIN, "Plain")]
    )
    backdrop = radios("Backdrop")
    plain_colour = forms.CharField(required=False, initial="#ffd23f", widget=forms.ColorInput)

    options: Options  # without corrections, which are the photo's
    corrections: Changes

    def __init__(self, catalogue: Catalogue, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self.catalogue = catalogue
        self.first = {"style": next(iter(catalogue.styles)), "artist": next(iter(catalogue.artists), Options.artist)}
        self.fields["style"] = radios("Style", list(catalogue.style_titles.items()))
        self.fields["artist"] = radios("Artist", [(slug, entry.title) for slug, entry in catalogue.artists.items()])
        designed = [(slug, entry.title) for slug, entry in catalogue.shapes.items()]
        self.fields["shapes"] = radios("Shapes", [(TRACED, "Realistic"), *designed])
        # Any style's, since a change of style comes with the last one's backdrop.
        self.fields["backdrop"] = _backdrops([name for style in shapes_names() for name in backdrop_names(style)])
        self.fields |= {name: slider(in_words(name), LEVELS, 0.1) for name in TRAITS}
        for name in (*self.first, "shapes"):
            self.fields[name].error_messages["invalid_choice"] = "that one is no longer offered; choose another."

    @classmethod
    def showing(cls, catalogue: Catalogue, options: Options) -> Self:
        """A style or artist that has been retired stays ticked, so that no other takes its place unasked."""
        chosen = {name: getattr(options, name) for name in DEFAULTS}
        form = cls(catalogue, initial={name: "" if value is None else value for name, value in chosen.items()})
        backdrops = catalogue.backdrops_of(options.style)
        form.fields["backdrop"] = _backdrops(backdrops)
        form.initial.update(shapes=options.shapes or TRACED, backdrop=options.backdrop or next(iter(backdrops), ""))
        form.initial.update(dict.fromkeys(TRAITS, 1) | dict(options.traits))
        if not options.caricature:
            form.initial["artist"] = ""
        elif options.artist not in catalogue.artists:
            offered = [(slug, entry.title) for slug, entry in catalogue.artists.items()]
            form.fields["artist"] = radios("Artist", [*offered, (options.artist, "A retired artist")])
        if options.background_colour:
            form.initial.update(background=PLAIN, plain_colour=options.background)
        return form

    def clean(self) -> None:
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        if not given.get("caricature"):
            self.errors.pop("artist", None)
        chosen: dict[str, Any] = self.first | {name: value for name, value in given.items() if name in DEFAULTS}
        if chosen.get("background") == PLAIN:
            chosen["background"] = given.get("plain_colour", "")
        if chosen.get("face", "all") != "all":
            chosen["face"] = int(chosen["face"])
        chosen["traits"] = {name: given[name] for name in TRAITS if given.get(name, 1) != 1}
        try:
            options = Options(**{name: chosen[name] for name in chosen.keys() - _idle(given)})
        except OptionError as error:
            raise forms.ValidationError(str(error)) from None
        if options.shapes == TRACED or not self.catalogue.takes_shapes(options.style):
            options = replace(options, shapes=None)
        if not self.catalogue.is_drafted(options.style):
            options = replace(options, body=None)
        # A change of style comes with the last one's expression.
        if options.expression not in self.catalogue.expressions_of(options):
            options = replace(options, expression=None)
        other_backdrops = self.catalogue.backdrops_of(options.style)[1:]
        if options.backdrop not in other_backdrops or options.effective_background != "style":
            options = replace(options, backdrop=None)
        self.options = replace(options, face=None) if options.is_whole_scene else options
        self.corrections = changes_in(self.data)


def _backdrops(names: list[str]) -> forms.ChoiceField:
    return radios("Backdrop", [(name, in_words(name)) for name in names])


def _idle(given: dict[str, Any]) -> set[str]:
    """The choices that change nothing. Without them, requests for the same picture are equal."""
    idle = set() if given.get("caricature") else {"artist", "variant", "traits"}
    # The sliders belong to no variant, and they are the last face's until the page has heard of the new one.
    if given.get("variant") or given.get("traits_of") not in (None, given.get("face", given.get("traits_of"))):
        idle.add("traits")
    if given.get("reset_framing"):
        idle |= RANGES.keys()
    if given.get("face") == ("all" if given.get("frame") == "original" else str(given.get("automatic_face"))):
        idle.add("face")
    return idle


class TitleForm(forms.Form):
    title = forms.CharField(label="Name", max_length=100, required=False)

    def clean_title(self) -> str:
        return " ".join(self.cleaned_data["title"].split())

from typing import Any, Self

from django import forms

from synthesis import OptionError, Options, style_names
from synthesis.options import BACKGROUNDS, COLOURS, FRAMES

PLAIN = "plain"
AUTOMATIC = ("", "Automatic")
FRAME_LABELS = {"portrait": "Head and shoulders", "original": "Whole photo"}
COLOUR_LABELS = {"own": "My photo's", "style": "The style's"}
BACKGROUND_LABELS = {"style": "The style's", "photo": "My photo's", "transparent": "Transparent"}


def style_choices() -> list[tuple[str, str]]:
    return [(name, name.capitalize()) for name in style_names()]


class OptionsForm(forms.Form):
    """`synthesis.Options` as a form. The style must be a listed name, because the engine would also open a path."""

    style = forms.ChoiceField(choices=style_choices, required=False, widget=forms.RadioSelect)
    frame = forms.ChoiceField(
        label="Framing",
        choices=[(name, FRAME_LABELS[name]) for name in FRAMES],
        required=False,
        widget=forms.RadioSelect,
    )
    colours = forms.ChoiceField(
        choices=[AUTOMATIC, *((name, COLOUR_LABELS[name]) for name in COLOURS)],
        required=False,
        widget=forms.RadioSelect,
    )
    background = forms.ChoiceField(
        choices=[AUTOMATIC, *((name, BACKGROUND_LABELS[name]) for name in BACKGROUNDS), (PLAIN, "Plain")],
        required=False,
        widget=forms.RadioSelect,
    )
    plain_colour = forms.CharField(required=False, initial="#ffd23f", widget=forms.ColorInput)

    options: Options

    @classmethod
    def showing(cls, options: Options) -> Self:
        initial = {name: getattr(options, name) or "" for name in ("style", "frame", "colours", "background")}
        if options.background_colour:
            initial |= {"background": PLAIN, "plain_colour": options.background}
        return cls(initial=initial)

    def clean(self) -> None:
        chosen: dict[str, Any] = {name: self.cleaned_data.get(name) for name in ("style", "frame", "colours")}
        background = self.cleaned_data.get("background")
        chosen["background"] = self.cleaned_data.get("plain_colour") if background == PLAIN else background
        try:
            self.options = Options(**{name: value for name, value in chosen.items() if value})
        except OptionError as error:
            raise forms.ValidationError(str(error)) from None

    @property
    def is_customised(self) -> bool:
        """Whether it shows anything but the defaults, style aside."""
        return bool(self.initial["frame"] != Options.frame or self.initial["colours"] or self.initial["background"])

    @property
    def problem(self) -> str:
        """The first thing that is wrong."""
        return str(next(iter(self.errors.values()))[0])

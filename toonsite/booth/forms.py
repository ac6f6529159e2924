from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.core.validators import URLValidator, validate_ipv46_address
from django.http.request import validate_host

from synthesis import OptionError, settable
from toonsite.booth.addresses import is_loopback
from toonsite.booth.models import KEEPING_TIMES, LONGEST_CAPTION, LONGEST_NAME, Event
from toonsite.booth.styles import MOST_STYLES, styles_of, suitable
from toonsite.configuration.address import ANY_ADDRESS, as_in_url
from toonsite.photos.cards import logo_from
from toonsite.photos.errors import PhotoError
from toonsite.studio.catalogue import Catalogue

SETTINGS = ("name", "caption", "styles", "keep_hours", "has_printer", "has_phones", "has_wall")


class LetteringField(forms.CharField):
    """Text that is printed on the frame."""

    def to_python(self, value: object) -> str:
        try:
            return settable(super().to_python(value) or "", "This")
        except OptionError as error:
            raise forms.ValidationError(f"{error}.") from None


class EventForm(forms.Form):
    name = LetteringField(label="Name of the event", max_length=LONGEST_NAME, help_text="Such as “Ada & Grace”.")
    caption = LetteringField(
        label="Caption", max_length=LONGEST_CAPTION, required=False, help_text="Printed under the name, such as a date."
    )
    logo = forms.FileField(
        label="Logo",
        required=False,
        widget=forms.FileInput({"accept": "image/*"}),
        help_text="A PNG with a transparent background looks best.",
    )
    without_logo = forms.BooleanField(label="Remove the logo", required=False)
    keep_hours = forms.TypedChoiceField(
        label="Keep each picture for",
        choices=[(hours, words.capitalize()) for hours, words in KEEPING_TIMES.items()],
        coerce=int,
        help_text="Then it is deleted, from the wall too. A guest's photo goes as soon as they have finished.",
    )
    has_printer = forms.BooleanField(label="The booth has a printer for 4×6 in paper", required=False)
    has_phones = forms.BooleanField(label="Guests can also join from their own phones", required=False)
    has_wall = forms.BooleanField(label="Show a wall of the drawings whose guests agree", required=False)

    def __init__(self, event: Event, data: Any = None, files: Any = None) -> None:
        catalogue = Catalogue()
        styles = [entry.slug for entry in styles_of(event, catalogue)]
        initial = {name: getattr(event, name) for name in SETTINGS} | {"styles": styles}
        super().__init__(data, files, initial=initial)
        self.offered = suitable(catalogue)
        self.fields["styles"] = forms.MultipleChoiceField(
            choices=[(slug, entry.title) for slug, entry in self.offered.items()],
            error_messages={"required": "Choose at least one look.", "invalid_choice": "That is no longer offered."},
        )

    def clean_styles(self) -> list[str]:
        # Cartoons first: the first look is the one that a guest waits for, and they are the quickest.
        chosen = [entry for slug, entry in self.offered.items() if slug in self.cleaned_data["styles"]]
        if len(chosen) > MOST_STYLES:
            raise forms.ValidationError(f"Choose at most {MOST_STYLES} looks.")
        return [entry.slug for entry in sorted(chosen, key=lambda entry: not entry.has_own_shapes)]

    def clean_logo(self) -> bytes | None:
        try:
            return logo_from(upload) if (upload := self.cleaned_data["logo"]) else None
        except PhotoError as error:
            raise forms.ValidationError(f"This cannot be the logo: {error}.") from None

    @property
    def settings(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in SETTINGS}

    @property
    def new_logo(self) -> bytes | None:
        """Empty to remove it, and None to leave it."""
        return self.cleaned_data["logo"] or (b"" if self.cleaned_data["without_logo"] else None)


class AddressForm(forms.Form):
    address = forms.CharField(
        label="This computer's address on the network",
        max_length=190,
        required=False,
        help_text="Such as 192.168.1.20:8000. The computer's Wi-Fi settings show the part before the colon.",
    )

    def clean_address(self) -> str:
        """Only one that the site answers to, so that no code of ours leads to another site by name."""
        if not (text := self.cleaned_data["address"]):
            return ""
        url = text if "://" in text else f"http://{text}"
        URLValidator(["http", "https"], message="That is not an address.")(url)
        parts = urlsplit(url)
        if is_loopback(url):
            raise forms.ValidationError("On a phone, that address means the phone itself.")
        if not validate_host(as_in_url(str(parts.hostname)), settings.HOST_NAMES):
            if ANY_ADDRESS not in settings.HOST_NAMES:
                raise forms.ValidationError("The site does not answer to that address.")
            validate_ipv46_address(str(parts.hostname))
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


class ChoiceForm(forms.Form):
    look = forms.UUIDField()
    wall = forms.BooleanField(required=False)

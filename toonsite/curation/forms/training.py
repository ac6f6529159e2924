from dataclasses import Field, fields
from typing import Any

from django import forms

from synthesis import OptionError
from toonsite.curation.kinds import check_settings, methods_of
from toonsite.curation.models import Collection


class TrainingForm(forms.Form):
    """Every method's settings, starting from those of the last version. Only the chosen method's are read."""

    hold_out = forms.BooleanField(required=False, initial=True)

    arguments: dict[str, Any]

    def __init__(self, collection: Collection, data: Any = None) -> None:
        super().__init__(data)
        self.kind, self.methods = collection.kind, methods_of(collection.kind)
        last = collection.versions.filter(method__in=self.methods).first()
        asked = last.method if last and not last.chose_its_method else next(iter(self.methods))
        self.fields["method"] = forms.ChoiceField(choices=[(name, name) for name in self.methods], initial=asked)
        for name, method in self.methods.items():
            earlier = (
                last.settings if last and self.methods[last.method].settings_class is method.settings_class else {}
            )
            for setting in fields(method.settings_class):
                self.fields[f"{name}-{setting.name}"] = _field(setting, earlier.get(setting.name, str(setting.default)))

    def sections(self) -> list[tuple[str, str, list[forms.BoundField]]]:
        """Each method's name, explanation and fields."""
        return [
            (name, method.help, [field for field in self if field.name.startswith(f"{name}-")])
            for name, method in self.methods.items()
        ]

    def clean(self) -> None:
        if self.errors:
            return
        method = self.cleaned_data["method"]
        given = {
            key.partition("-")[2]: value for key, value in self.cleaned_data.items() if key.startswith(f"{method}-")
        }
        settings = {name: str(value) for name, value in given.items() if value != ""}
        try:
            check_settings(self.kind, method, settings)
        except OptionError as error:
            raise forms.ValidationError(f"Check the settings: {error}.") from None
        self.arguments = {"method": method, "settings": settings}


def _field(setting: "Field[Any]", value: str) -> forms.Field:
    label, explanation = setting.name.replace("_", " ").capitalize(), setting.metadata["help"]
    if isinstance(setting.default, bool):
        return forms.BooleanField(label=label, help_text=explanation, required=False, initial=value == "True")
    if choices := setting.metadata.get("choices"):
        named = [(choice, choice) for choice in choices]
        return forms.ChoiceField(label=label, help_text=explanation, required=False, initial=value, choices=named)
    explanation = f"{explanation} Left empty, it is {setting.default}."
    return forms.CharField(label=label, help_text=explanation, required=False, initial=value, max_length=30)

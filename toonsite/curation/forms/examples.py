from typing import Any

from django import forms

from toonsite.curation.forms.importing import CreditForm
from toonsite.curation.models import Collection, Example

GONE = {"invalid_choice": "Something that you selected is no longer here. Nothing was changed."}


class SelectionForm(forms.Form):
    """Some of a collection's examples, or of its unpaired pictures."""

    def __init__(self, collection: Collection, data: Any) -> None:
        super().__init__(data)
        for name, rows in {
            "examples": collection.examples.with_pictures(),
            "pictures": collection.pictures.unpaired(),
        }.items():
            self.fields[name] = forms.ModelMultipleChoiceField(rows, required=False, error_messages=GONE)

    def clean(self) -> None:
        if not self.errors and not any(self.cleaned_data.values()):
            raise forms.ValidationError("Select something first.")


class ExampleCreditForm(CreditForm):
    """Its cleaned data is only what the curator edited, so that it undoes nobody else's change."""

    def __init__(self, example: Example, data: Any = None) -> None:
        super().__init__(data, initial={"source": example.source, "licence": example.licence})
        for field in self.fields.values():
            field.show_hidden_initial = True

    def clean(self) -> dict[str, str]:
        edited = {name: self.cleaned_data[name] for name in self.changed_data if name in self.cleaned_data}
        for name, text in edited.items():
            now = self.initial[name]
            if now not in (text, self.data.get(self[name].html_initial_name, now)):
                raise forms.ValidationError(f"Someone has just changed the {name} too, so “{text}” was not saved.")
        return edited

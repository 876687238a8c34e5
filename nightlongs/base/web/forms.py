"""The form fields that the views share, and `cleaned`, which reads a form or refuses it.

A form only reads and types its fields. The rules tidy and check the values, because the same values also arrive by
socket and from files. Templates draw their own inputs, so these fields are never rendered.
"""

from collections.abc import Collection
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.play.forms import number
from rules.refusal import Refusal


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Return a bound form's values, or raise a `Refusal` with its first error.

    If the form was given an `initial` value for a field that was not sent at all, that value is returned.
    """
    if not form.is_valid():
        first_field_errors = next(iter(form.errors.values()))
        raise Refusal(first_field_errors[0])
    return form.cleaned_data | {name: value for name, value in form.initial.items() if name not in form.data}


class OptionalField(forms.Field):
    """The base of these fields. It may be left out, and a `Refusal` raised while it is read becomes its error."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


class TextField(OptionalField):
    """Text exactly as it was typed. Django's `CharField` would refuse a pasted NUL, which the rules tidy away."""

    def to_python(self, value: str | None) -> str:
        return value or ""


class TextListField(OptionalField):
    """Every value that was sent under one name, as by a group of checkboxes."""

    widget = forms.MultipleHiddenInput

    def to_python(self, value: list[str] | None) -> list[str]:
        return value or []


class FlagField(OptionalField):
    """True if the name was sent, with any value. Django's `BooleanField` would miss a button that has no value."""

    def to_python(self, value: str | None) -> bool:
        return value is not None


class ChoiceOrDefaultField(OptionalField):
    """One of the choices. Anything else gives the default, and is not an error."""

    def __init__(self, choices: Collection[str], default: str | None = None) -> None:
        super().__init__()
        self.choices, self.default = choices, default

    def to_python(self, value: str | None) -> str | None:
        return value if value in self.choices else self.default


class WholeNumberField(OptionalField):
    """A whole number, read as a character sheet's numbers are. A blank is zero."""

    def to_python(self, value: str | None) -> int | None:
        return number({"typed": value or ""}, "typed")

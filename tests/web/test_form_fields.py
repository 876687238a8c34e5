"""The shared form fields, where they differ from Django's own."""

import pytest
from django import forms
from django.http import QueryDict

from campaigns.features.nights.forms import MOST_ROWS, ConclusionsForm, SeedForm, SizeForm
from nightlongs.base.web.forms import (
    ChoiceOrDefaultField,
    FlagField,
    TextField,
    TextListField,
    WholeNumberField,
    cleaned,
)
from rules.refusal import Refusal


class Sample(forms.Form):
    text = TextField()
    seats = TextListField()
    watch = FlagField()
    kind = ChoiceOrDefaultField(("place", "note"), "note")
    count = WholeNumberField()


def test_an_empty_post_gives_each_fields_blank():
    assert cleaned(Sample(QueryDict())) == {"text": "", "seats": [], "watch": False, "kind": "note", "count": 0}


def test_text_is_untouched_and_a_button_without_a_value_counts():
    posted = QueryDict("text=+a%00b%0D%0A&seats=x&seats=y&watch=&kind=place&count=+%E2%88%923.0")
    expected = {"text": " a\0b\r\n", "seats": ["x", "y"], "watch": True, "kind": "place", "count": -3}
    assert cleaned(Sample(posted)) == expected


def test_an_unknown_choice_gives_the_default():
    assert cleaned(Sample(QueryDict("kind=dragon")))["kind"] == "note"


def test_an_initial_value_stands_in_for_a_missing_field_but_not_an_emptied_one():
    assert cleaned(Sample(QueryDict(), initial={"text": "Ana"}))["text"] == "Ana"
    assert cleaned(Sample(QueryDict("text="), initial={"text": "Ana"}))["text"] == ""


@pytest.mark.parametrize(
    ("posted", "reason"),
    [
        ({"players": "9", "minutes": "1"}, "The number of players must be from 1 to 8."),
        ({"players": "4"}, "A night’s length in minutes must be from 60 to 360."),
        ({"players": "<b>%(x)s"}, "“<b>%(x)s” is not a whole number."),
    ],
)
def test_the_first_error_is_the_refusal_and_stays_plain_text(posted, reason):
    with pytest.raises(Refusal) as refusal:
        cleaned(SizeForm(posted))
    assert str(refusal.value) == reason


def test_a_blank_seed_is_not_seed_zero():
    assert [cleaned(SeedForm({"seed": typed}))["seed"] for typed in (" ", "0")] == [None, 0]


def test_blank_rows_and_rows_past_the_last_are_dropped():
    posted = {"conclusions.0.text": " ", "conclusions.0.id": "a", "conclusions.2.text": " The butler "}
    posted[f"conclusions.{MOST_ROWS}.text"] = "One too many"
    assert cleaned(ConclusionsForm(posted)) == {"conclusions": [{"text": "The butler", "id": ""}]}

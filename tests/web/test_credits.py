import pytest
from django.urls import reverse


@pytest.mark.parametrize(("setting", "designers"), [("missing-numbers", "sjh and James"), ("gifted", "Stickdom")])
def test_the_designers_are_named_on_the_first_page_and_their_settings(at, setting, designers):
    for address in (reverse("home"), reverse("setting", args=[setting])):
        assert designers in at.stranger.get(address).text

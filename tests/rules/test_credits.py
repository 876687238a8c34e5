import pytest


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("nightlongs", "Designed by sjh and James"),
        ("gifted", "Designed by Stickdom"),
        ("monbuilder", "The bout is our adaptation"),
    ],
)
def test_a_rules_page_says_whose_work_it_is(client, system, words):
    assert words in client.get(f"/rules/{system}").content.decode()

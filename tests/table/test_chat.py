import pytest

from tests.rules.nightlongs.sheets import sheet
from tests.tabletop import SEATS, Tabletop


@pytest.fixture
def table():
    return Tabletop()


def who_heard(table, text):
    return {seat for seat in SEATS if text in table.heard(seat)}


@pytest.mark.parametrize(
    ("text", "shown", "audience"),
    [
        ("/r 1d20 # x", "all", set(SEATS)),
        ("  /ROLL   1D20 # x\r\n", "all", set(SEATS)),
        ("/r1d20 # x", "all", set(SEATS)),
        ("!r 1d20 # x", "gm", {"gm", "ana"}),
        ("1d20 # x", "blind", {"gm"}),
        ("Roll 1d20", "gm", {"gm", "ana"}),
        ("/pr 1d20 # x", "blind", set(SEATS)),
        ("/gr 1d20 # x", "all", {"gm", "ana"}),
        ("/gmroll 1d20 # x", "all", {"gm", "ana"}),
        ("/br 1d20 # x", "all", {"gm"}),
        ("I hit for [[1d20]]", "all", set(SEATS)),
        ("I hit for [[1d20]]", "blind", {"gm"}),
        ("/w ben I got [[1d20]]", "all", {"ana", "ben"}),
    ],
)
def test_who_sees_a_roll(table, text, shown, audience):
    table.do("ana", "say", 17, text=text, shown=shown)
    assert who_heard(table, "17") == audience


@pytest.mark.parametrize("text", ["roll for it", "Roll 2d6 when you are ready", "roll 20"])
def test_talk_about_rolling_is_only_talk(table, text):
    table.do("gm", "say", text=text)
    assert table.heard("ana") == text


def test_a_roll_is_told_with_its_label(table):
    table.do("sam", "say", 3, 4, text="/r 2d6+1 # sneak")
    assert table.heard("gm") == "Sam rolls 2d6+1 (sneak): 8"


def test_a_roll_can_be_repeated_and_read_the_sheet(table):
    table.add("ana", "Mika", sheet())
    table.do("ana", "say", 1, 2, 3, text="/rr 3 1d6+@Brawn")
    assert table.heard("gm").endswith("4; 5; 6")


@pytest.mark.parametrize("text", ["12", "see [[the inn]]", "!wow", "\\o/", ".well", "add2", '"Roll 2d6, Ben"'])
def test_talk_that_only_looks_like_dice_is_talk(table, text):
    (line,) = table.do("ana", "say", text=text, shown="blind").lines
    assert (line.kind, line.text, line.throws, who_heard(table, text)) == ("say", text, (), set(SEATS))


@pytest.mark.parametrize(
    ("text", "audience"),
    [("/w BEN psst", {"ana", "ben"}), ("/w ben, psst", {"ana", "ben"}), ("/w gm psst", {"ana", "gm"})],
)
def test_who_hears_a_whisper(table, text, audience):
    table.do("ana", "say", text=text)
    assert who_heard(table, "psst") == audience


def test_a_whisper_that_could_go_to_two_people_goes_to_neither(table):
    table.do("sam", "rename_seat", seat="sam", name="Ben Lee")
    assert "two people" in table.refused("ana", "say", text="/w ben lee is the traitor")
    table.do("ana", "say", text='/w "Ben" lee is the traitor')
    assert who_heard(table, "lee is the traitor") == {"ana", "ben"}


def test_an_emote_reads_as_a_sentence(table):
    table.do("ana", "say", text="/me bows")
    assert table.heard("ben") == "Ana bows"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("  ", "Type something"),
        ("/wisper ben secret", "no command /wisper"),
        ("/w nobody secret", "someone’s name"),
        ("/w ben", "needs a message"),
        ("/r", "Say what to roll"),
        ("/r 1d20+@dex", "no character"),
        ("/rr 99 1d6", "from 1 to 20"),
        ("[[1d6]]" * 21, "20 rolls at most"),
        ("x" * 4001, "4,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_what_cannot_be_said_is_refused_with_the_cause(table, text, reason):
    assert reason in table.refused("ana", "say", text=text)


@pytest.mark.parametrize("text", ["roll 1d20 sneak past Ben", "1d20 sneak past Ben", "d20 sneak", "\\r 1d20 # sneak"])
def test_a_secret_roll_with_words_after_it_is_rolled_in_secret(table, text):
    table.do("ana", "choose_who_sees", shown="blind")
    table.do("ana", "say", 17, text=text)
    assert who_heard(table, "17") == who_heard(table, "sneak") == {"gm"}


@pytest.mark.parametrize("text", ["I roll 1d20 to sneak past Ben", "sneak d20+5", "r 4dF"])
def test_dice_among_words_never_go_out_as_talk_from_someone_who_rolls_in_secret(table, text):
    assert "Your rolls are secret" in table.refused("ana", "say", text=text, shown="gm")


def test_who_sees_is_one_seats_lasting_choice_and_nobody_elses_business(table):
    before = table.page("ben")
    table.do("ana", "choose_who_sees", shown="gm")
    assert "seen by you and the GM" in table.page("ana")
    assert table.page("ben") == before
    table.do("ben", "say", 17, text="1d20")
    assert who_heard(table, "17") == set(SEATS)
    table.do("ana", "say", 17, text="1d20")
    assert who_heard(table, "17") == {"ana", "gm"}


@pytest.mark.parametrize("start", ["\\w", "!w", ".w", "／w", "!W", "\\whisper"])
def test_a_whisper_begun_with_the_wrong_mark_is_still_a_whisper(table, start):
    table.do("ana", "say", text=f"{start} Ben psst")
    assert who_heard(table, "psst") == {"ana", "ben"}


@pytest.mark.parametrize("start", ["\\wisper", "!wisper", "!gmrol"])
def test_a_misspelled_command_with_the_wrong_mark_is_not_said(table, start):
    assert "There is no command" in table.refused("ana", "say", text=f"{start} Ben psst")


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë", "zoe"),
        ("Zoe", "Zoë"),
        ("Cy Lee", "Cy"),
        ("Cy Lee", "cy lee:"),
        ("Æsa", "aesa"),
        ("D’Arn", "@d'arn"),
        ("Ben", "Mika Storm"),
        ("Ben", "mika"),
    ],
)
def test_a_whisper_finds_a_name_as_people_type_it(table, name, typed):
    table.add("ben", "Mika Storm", sheet())
    table.do("ben", "rename_seat", seat="ben", name=name)
    (line,) = table.do("ana", "say", text=f"/w {typed} psst").lines
    assert (line.text, who_heard(table, "psst")) == ("psst", {"ana", "ben"})


def test_a_loose_name_is_never_guessed_at(table):
    table.do("ben", "rename_seat", seat="ben", name="Cy Lee")
    table.do("sam", "rename_seat", seat="sam", name="Cy Twombly")
    assert "Cy Lee or Cy Twombly" in table.refused("ana", "say", text="/w Cy psst")
    table.do("ana", "say", text="/w Cy Twombly psst")
    assert who_heard(table, "psst") == {"ana", "sam"}
    table.do("ben", "rename_seat", seat="ben", name="Zoe")
    table.do("sam", "rename_seat", seat="sam", name="Zoë")
    table.do("ana", "say", text="/w zoë psst")
    assert who_heard(table, "psst") == {"ana", "sam"}
    table.add("ben", "Zoë Quill", sheet())
    assert "two people" in table.refused("ana", "say", text="/w Zoë Quill psst")


def test_a_whisper_does_not_show_that_a_hidden_foe_exists(table):
    table.add("gm", "Vampire", sheet(), side="foe", hidden=True)
    assert table.refused("ana", "say", text="/w Vampire hi") == table.refused("ana", "say", text="/w Nobody hi")

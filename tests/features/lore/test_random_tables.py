import re
from collections import Counter

import pytest

from campaigns.features.lore.text.syntax import MARKDOWN
from campaigns.features.lore.text.tables import random_tables


def markdown(headings, *rows):
    return "\n".join(f"|{line}|" for line in (headings, "|".join("-" * len(headings.split("|"))), *rows))


def tables(*lines, after=""):
    return [table for each in random_tables(MARKDOWN.parse(markdown(*lines) + after)).values() for table in each]


def shares(table, totals):
    return Counter(words for total in totals for least, most, words in table.rows if least <= total <= most)


@pytest.mark.parametrize(
    ("die", "sides", "totals", "expected"),
    [
        ("D100", 100, ["01–50", "51 - 00"], [50, 50]),
        ("d100", 100, ["00-49", "50-99"], [50, 50]),
        ("d%", 100, ["00", "01-98", "99"], [1, 98, 1]),
        ("1d100", 100, ["01-99", "00"], [99, 1]),
        ("d10", 10, ["1-5", "6-0"], [5, 5]),
        ("d10", 10, ["0-2", "3-9"], [3, 7]),
        ("d10", 10, ["0", "1-9", "10"], [0, 9, 1]),
        ("d6", 6, ["1 or 2", "3,4", "5, 6"], [2, 2, 2]),
        ("d6", 6, ["1,3-4", "2/5", "6."], [3, 2, 1]),
        ("d12", 12, ["6-", "7 to 9", "10+"], [6, 3, 3]),
        ("d12", 12, ["10+", "7–9", "6−"], [3, 3, 6]),
        ("d12", 12, ["1-5", "6-"], [5, 7]),
        ("d12", 12, ["3 or less", "4-10", "11 or more"], [3, 7, 2]),
        ("d12", 12, ["\\<4", "4-10", "≥11"], [3, 7, 2]),
    ],
)
def test_every_result_has_its_printed_share(die, sides, totals, expected):
    (table,) = tables(f"{die}|Loot", *(f"{each}|**row {index}**" for index, each in enumerate(totals)))
    found = shares(table, range(1, sides + 1))
    assert [found[f"row {index}"] for index in range(len(totals))] == expected


def test_totals_can_be_negative():
    (table,) = tables("4dF|Luck", "-4 to -1|Bad", "0|Plain", "1-4|Good")
    assert shares(table, range(-4, 5)) == {"Bad": 4, "Plain": 1, "Good": 4}


@pytest.mark.parametrize("heading", ["Roll (d6)", "Roll d6", "d6 roll", "dice: d6", "`dice: d6`", "Weather (d6)"])
def test_the_roll_is_found_in_the_heading(heading):
    assert [table.formula for table in tables(f"{heading}|Sky", "1-6|Grey")] == ["d6"]


@pytest.mark.parametrize(
    "rows", [("1|A|4|D", "2|B|5-6|E", "3|C||"), ("1|A|2|B", "3|C|4|D", "5-6|E|—|—")], ids=["down", "across"]
)
def test_a_table_printed_in_two_halves_is_one_table(rows):
    (table,) = tables("d6|Name|d6|Name", *rows)
    assert shares(table, range(1, 7)) == {"A": 1, "B": 1, "C": 1, "D": 1, "E": 2}


@pytest.mark.parametrize("second", ["d2", "d4"])
def test_two_lists_side_by_side_are_two_tables(second):
    found = tables(f"d2|Name|{second}|Job", "1|Ann|1|Cook", "2|Bo|2+|Spy")
    assert [(table.title, list(shares(table, [1, 2]))) for table in found] == [
        ("Name", ["Ann", "Bo"]),
        ("Job", ["Cook", "Spy"]),
    ]
    assert found[0].id != found[1].id


@pytest.mark.parametrize("after", ["\n^loot", "\n\n^loot"])
def test_a_block_id_is_not_a_row(after):
    (table,) = tables("d2|Loot", "1|Dust", "2|Gold", after=after)
    assert table.rows == ((1, 1, "Dust"), (2, 2, "Gold"))


@pytest.mark.parametrize("lines", [("Name|Age", "1|2"), ("Damage (d6)|Weapon", "high|Axe"), ("Level|d6|Gain", "1|2|3")])
def test_an_ordinary_table_is_left_alone(lines):
    assert tables(*lines) == []


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (("d6|Loot", "1-3|Dust", "3-6|Gold"), "two of its rows both have 3"),
        (("d6|Loot", "1-5|Dust", "six|Gold"), "“six” in its first column is not a total"),
        (("Roll|Loot", "1|Dust"), "its heading “Roll” is not a roll"),
        (("dice: 1d6;1d6|Loot", "1;1-2|Dust"), "is not a roll"),
    ],
)
def test_a_table_that_cannot_be_rolled_on_says_why_to_the_gm_alone(wiki, lines, reason):
    page = wiki.write("gm", "Loot", markdown(*lines), shared="on")
    gm, ana = (wiki.get(who, page).text for who in ("gm", "ana"))
    assert (reason in gm, "cannot be rolled" in ana, "/tables/" in gm + ana) == (True, False, False)


def test_each_table_has_a_button_that_rolls_into_the_log(wiki):
    page = wiki.write("gm", "Folk", markdown("Roll (d6)|Name|d4|Job", "6-|Ann|1+|Cook") + "\n^folk", shared="on")
    for address in re.findall(r'hx-post="lore/(\w+/tables/\w+)"', wiki.get("ana", page).text):
        wiki.post("ana", address)
    log = wiki.at.ben.get(f"{wiki.at.table}log").text
    assert "rolls for Name: Ann" in log and "rolls for Job: Cook" in log


def test_dice_in_code_are_a_roll_button(wiki):
    page = wiki.get("gm", wiki.write("gm", "Trap", "Take `dice: 2d6|noform`, not `dice: lots`.")).text
    assert "/r 2d6" in page and "<code>dice: lots</code>" in page

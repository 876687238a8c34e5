"""What must be true of one device's record, whatever has gone wrong."""

import re
from collections import Counter
from dataclasses import dataclass


@dataclass
class Evidence:
    sent: list
    """Command ids in the order first sent. Each is in the text of its entry."""
    acked: set
    refused: set
    log: list
    """The (id, text) of each entry, read back from the server at the end."""
    shown: list
    """The ids of the entries on the screen."""
    missing_older: bool
    """The screen fell so far behind that it was given only the latest page of the log."""
    heard: list
    """The (id, text) of each entry as it came over the socket."""
    page: str
    fresh_page: str

    @property
    def stored(self):
        """This device's commands, as the log has them. A rename has the old name first, and then its own."""
        own = set(self.sent)
        labels = (re.findall(r"cmd\d+x", text)[-1:] for _, text in self.log)
        return [label for found in labels for label in found if label in own]


def nothing_is_lost(evidence):
    lost = evidence.acked.intersection(evidence.sent) - set(evidence.stored)
    assert not lost, f"acknowledged, but not in the log: {lost}"


def nothing_is_doubled(evidence):
    doubled = [label for label, times in Counter(evidence.stored).items() if times > 1]
    assert not doubled, f"in the log more than once: {doubled}"


def nothing_is_reordered(evidence):
    stored = dict.fromkeys(evidence.stored)
    assert list(stored) == [label for label in evidence.sent if label in stored], "not in the order sent"


def nothing_refused_happened(evidence):
    assert not evidence.refused.intersection(evidence.stored), "refused, but in the log"


def no_dice_were_rolled_again(evidence):
    assert set(evidence.heard) <= set(evidence.log), "an entry was shown that the log does not have, word for word"


def the_state_kept_step_with_the_log(evidence):
    """A rename tells the name that the state had, so a name stored without its entry, or the reverse, shows."""
    names = {}
    for _, text in evidence.log:
        if found := re.fullmatch(r"(.+) is now called (cmd\d+x)\.", text):
            old, new = found.groups()
            assert names.pop(old, not old.startswith("cmd")), f"{old} was not anyone's name at the time"
            names[new] = True
    people = re.findall(r"<strong>([^<]+)</strong>\s*<small>[^<]*<span class=\"presence", evidence.fresh_page)
    assert names.keys() == {name for name in people if name.startswith("cmd")}, "the seats are not as the log says"


def the_screen_shows_the_log(evidence):
    ids = [entry_id for entry_id, _ in evidence.log]
    expected = ids[-len(evidence.shown) :] if evidence.missing_older else ids
    assert evidence.shown == expected, "the screen's log is not the stored one"


def the_screen_is_as_if_fresh(evidence):
    assert "".join(evidence.page.split()) == "".join(evidence.fresh_page.split()), "the panels are out of date"


CHECKS = (
    *(nothing_is_lost, nothing_is_doubled, nothing_is_reordered, nothing_refused_happened, no_dice_were_rolled_again),
    *(the_state_kept_step_with_the_log, the_screen_shows_the_log, the_screen_is_as_if_fresh),
)

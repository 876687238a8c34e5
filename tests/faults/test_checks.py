"""Each check passes on a real record of play, and fails when that is spoilt in the way that it looks for."""

from dataclasses import replace

import pytest

from tests.faults import checks
from tests.faults.bots import gathered
from tests.faults.play import at_tables


@at_tables()
async def test_every_check_can_fail(server, bots):
    gm = bots[0]
    await gm.do("rename_seat", seat=gm.seat, name="{id}")
    old_page = gm.page
    await gm.do("rename_seat", seat=gm.seat, name="{id}")
    for _ in range(2):
        await gm.do("say", text="/r 1d1000 # {id}")
    good, *_ = await gathered([gm])
    *earlier, named, renamed, first, second, last = good.log
    spoilt = {
        checks.nothing_is_lost: [{"log": [*earlier, named, renamed, second, last]}],
        checks.nothing_is_doubled: [{"log": [*good.log, ("another", first[1])]}],
        checks.nothing_is_reordered: [{"log": [*earlier, named, renamed, second, first, last]}],
        checks.nothing_refused_happened: [{"refused": {gm.sent[-1]}}],
        checks.no_dice_were_rolled_again: [{"heard": [(first[0], f"{first[1]}0")]}],
        checks.the_state_kept_step_with_the_log: [{"fresh_page": old_page}, {"log": [*earlier, renamed]}],
        checks.the_screen_shows_the_log: [
            {"shown": shown, "missing_older": missing_older}
            for shown in ([], good.shown[:-1], [*good.shown, last[0]], [named[0], first[0], second[0], last[0]])
            for missing_older in (False, True)
        ],
        checks.the_screen_is_as_if_fresh: [{"page": old_page}],
    }
    for check in checks.CHECKS:
        check(good)
        for fields in spoilt[check]:
            with pytest.raises(AssertionError):
                check(replace(good, **fields))

"""`nightlongs demo` makes sample campaigns and prints their links."""

from argparse import Namespace

import msgspec

from nightlongs.cli.campaign import USING_LINKS, seat_lines
from nightlongs.preparation import prepare
from rules.systems import DEFAULT_SYSTEM, system_called


def run(arguments: Namespace) -> None:
    system = system_called(arguments.system) if arguments.system else DEFAULT_SYSTEM
    prepare(arguments.data_dir)
    from campaigns.demo import make_demo

    campaigns = [make_demo(system, arguments.players) for _ in range(arguments.tables)]
    if arguments.json:
        print(msgspec.json.encode(campaigns).decode())
        return
    print(USING_LINKS)
    for campaign in campaigns:
        print(f"\nCampaign {campaign.id}", *seat_lines(campaign), sep="\n")

"""`nightlongs night` prints a one-night adventure as Markdown."""

from argparse import Namespace
from secrets import randbelow

from campaigns.features.lore import shipped
from campaigns.features.nights.generator import generate
from campaigns.features.nights.printing import as_markdown
from campaigns.features.nights.showcases import showcase
from rules.refusal import Refusal
from rules.systems import DEFAULT_SYSTEM, system_called


def run(arguments: Namespace) -> None:
    setting_id = arguments.setting.strip().lower()
    if not arguments.showcase:
        seed = randbelow(1_000_000) if arguments.seed is None else arguments.seed
        adventure = generate(setting_id, players=arguments.players, minutes=round(arguments.hours * 60), seed=seed)
    elif written := showcase(setting_id):
        adventure = written
    else:
        raise Refusal(f"--showcase needs a setting that has one: {', '.join(filter(showcase, shipped.settings()))}.")
    usual = shipped.settings()[setting_id].system if setting_id else ""
    system = system_called(arguments.system or usual or DEFAULT_SYSTEM.id)
    print(as_markdown(adventure, system, system.options_type()), end="")

"""Make me a night: authored plot shapes, filled from a setting's own tables. See docs/writing-nights.md."""

from campaigns.features.nights.generator.building import generate, stranger
from campaigns.features.nights.generator.rerolling import reroll

__all__ = ["generate", "reroll", "stranger"]

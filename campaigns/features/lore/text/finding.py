"""Another name for `secret_marks.CALLOUT_MARKER`."""

from campaigns.features.lore.text.secret_marks import CALLOUT_MARKER

__all__ = ["CALLOUT_MARKER"]

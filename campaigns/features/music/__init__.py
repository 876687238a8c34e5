"""The GM's own tracks, played on every device."""

"""Backups of a whole install. See docs/data.md."""

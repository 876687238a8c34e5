"""Make and restore backups of a whole install. See docs/reference/data.md."""

"""A table's state, and how a command changes it. Nothing here does input or output."""

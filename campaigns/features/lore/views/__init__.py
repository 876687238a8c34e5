"""The lore's views."""

"""Lore in and out, as Obsidian keeps it."""

"""The nights feature: it generates, edits and runs an adventure for one evening."""

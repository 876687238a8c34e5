"""Dice that are rolled by hand and typed in."""

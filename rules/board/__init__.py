"""This package holds maps as plain values, and their geometry. All lengths are in squares, from the top left."""

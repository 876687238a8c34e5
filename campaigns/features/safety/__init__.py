"""The safety card, and lines and veils."""

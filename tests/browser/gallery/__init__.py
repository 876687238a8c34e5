"""Every screen, at three widths and in both themes, for a person to look at. `scripts/gallery` starts it."""

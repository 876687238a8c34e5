"""The safety feature: a card that lets anyone pause the game, and a list of subjects to avoid (lines and veils)."""

"""Can You Save Me, Brother?: 2d10 plus a stat, in a future ruined by invaders."""

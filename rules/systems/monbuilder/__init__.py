"""A d10 tactics game: characters built from slots, two actions a turn, distances in spaces."""

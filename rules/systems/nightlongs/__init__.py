"""The house game: a pool of d6s, each rolled under an attribute."""

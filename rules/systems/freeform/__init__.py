"""Any other game: the GM writes its sheet and its rolls."""

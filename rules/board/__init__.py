"""Maps as plain values and geometry. Everything is measured in squares from the top left corner."""

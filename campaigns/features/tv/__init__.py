"""A shared screen that shows what every player may see."""

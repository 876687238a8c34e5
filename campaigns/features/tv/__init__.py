"""The TV feature: a shared screen that shows only what every player may see."""

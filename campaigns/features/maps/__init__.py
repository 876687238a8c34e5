"""The maps feature: commands that change a map, what the GM and the players are sent of it, and its picture."""

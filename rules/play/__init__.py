"""What every game system shares: the cast, the turn order, and the commands that change them."""

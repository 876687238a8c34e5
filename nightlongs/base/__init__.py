"""What the rest of the project stands on. It imports nothing from campaigns or characters."""

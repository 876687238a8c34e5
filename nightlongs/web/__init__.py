"""What requests have in common: who is let in, how often, and how files go out."""

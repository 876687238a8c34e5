"""What all requests have in common: who is let in and how often, what is logged, and imports and downloads."""

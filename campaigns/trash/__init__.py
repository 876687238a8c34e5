"""Deleting and bringing back, the storage page, and the daily sweep."""

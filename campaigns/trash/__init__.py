"""Delete things and bring them back. The storage page and the daily sweep are here too."""

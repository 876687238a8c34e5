"""Times everything that people do, on a new campaign and on one that has been played for years."""

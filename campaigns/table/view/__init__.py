"""What each person may see of a table, and how that is drawn."""

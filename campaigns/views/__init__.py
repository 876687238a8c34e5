"""The views of a campaign that belong to no feature."""

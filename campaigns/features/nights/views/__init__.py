"""The views for planning and running a night."""

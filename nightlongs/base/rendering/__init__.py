"""Turns templates, icons and static files into what a browser is sent."""

"""Manages what is stored: the data folder, the database, uploaded files, and how long deleted things are kept."""

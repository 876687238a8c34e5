"""Storing tables in the database, and loading them."""

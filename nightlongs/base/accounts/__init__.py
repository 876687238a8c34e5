"""Accounts: guests, passwords, the host, and who may run games."""

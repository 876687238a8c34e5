"""The recap of a night, and searching the log."""

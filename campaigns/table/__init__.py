"""The live table: command → decide → entry → commit → a view for each audience → sockets."""

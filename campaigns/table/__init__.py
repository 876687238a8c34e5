"""The live table, which is the core. A command passes through `transport`, `engine`, `store` and `view`."""

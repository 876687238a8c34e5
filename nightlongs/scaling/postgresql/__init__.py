"""Our database backend for PostgreSQL. Django loads it from `base`."""

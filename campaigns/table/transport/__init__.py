"""The open tables, their sockets, and the Redis bus between processes."""

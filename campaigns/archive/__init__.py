"""A whole campaign as one zip, and its log as text. docs/formats.md describes the files."""

"""Export and import a whole campaign as one zip, and its log as text. See docs/reference/formats.md."""

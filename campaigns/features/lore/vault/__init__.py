"""Import and export lore as a vault, which is a folder of Markdown notes as Obsidian keeps them."""

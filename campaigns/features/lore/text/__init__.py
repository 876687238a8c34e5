"""What a page's Markdown means. Nothing here touches the database."""

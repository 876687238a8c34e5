"""The lore feature: a campaign's wiki, and the settings that come with the app to fill it."""

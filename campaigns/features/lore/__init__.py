"""A campaign's wiki, and the settings that ship to fill it."""

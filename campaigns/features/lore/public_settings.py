"""What other features may use of the settings that come with the app.

This is apart from `public.py` and `public_text.py` so that `nightlongs night` starts quickly, with no database.
"""

from campaigns.features.lore import shipped

__all__ = ["shipped"]

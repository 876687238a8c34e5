"""What other features may use of music: its state, and a way to serve the track that is playing."""

from campaigns.features.music.state import Music
from campaigns.features.music.views import if_playing

__all__ = ["Music", "if_playing"]

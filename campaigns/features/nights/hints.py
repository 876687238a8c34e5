"""Gives advice to a new GM, one hint at a time, at the moment when it is useful."""

from campaigns.features.nights.state import Nights

ALL = "all"
HINTS = {
    "start": "Never run a game? Make a night, skim its first scene, and begin. This screen leads you through the rest.",
    "scene": "Read the scene aloud, then ask “What do you do?” and wait. The players do most of the talking.",
    "check": "Ask for a roll only when failing would be interesting. Otherwise, say yes.",
    "clue": "Be generous with clues. Any sensible idea can earn one, whatever the plan says.",
    "fight": "Say what each blow looks like. Foes can flee or give up: end the fight once its result is plain.",
    "ending": "After the ending, ask each player for one line about what their character does next.",
}


def hint_for(nights: Nights, *, fighting: bool) -> str:
    """Return the name of the first hint that fits the moment and has not been dismissed, or an empty string."""
    if ALL in nights.hints_read:
        return ""
    if fighting:
        fitting = ["fight"]
    elif not nights.is_running:
        fitting = [] if nights.adventure else ["start"]
    else:
        fitting = ["ending"] if nights.progress.ending else ["scene", "check", "clue"]
    return next((name for name in fitting if name not in nights.hints_read), "")

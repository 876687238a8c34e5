class Refusal(Exception):
    """Something was asked that the rules do not allow. The message is shown to whoever asked."""

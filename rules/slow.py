"""The former names of what is in `rules.workers`."""

from rules.workers import Run
from rules.workers import run as elsewhere
from rules.workers import run_with_progress as watched

__all__ = ["Run", "elsewhere", "watched"]

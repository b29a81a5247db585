"""What the inflection of every language shares."""

from typing import Literal

Tense = Literal["past", "present"]


class UnaskableError(Exception):
    """No question can be worded. Its message says why."""

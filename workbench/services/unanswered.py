"""Naming the documents about which a language model gave nothing to use."""

from collections.abc import Iterable

from workbench.corpus.chat import Reply

_IN_WORDS = {"cut_off": "a reply was cut off", "refused": "a call was refused", "malformed": "a reply was malformed"}


def problems_of(document: str, replies: Iterable[Reply]) -> list[str]:
    """A reply that a batch still owes is no problem."""
    return [f"{document}: {_IN_WORDS[reply.outcome]}" for reply in replies if reply.outcome in _IN_WORDS]

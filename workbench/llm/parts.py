"""Dividing a long passage, so that no prompt holds more than a small model can read."""

from math import ceil

from workbench.corpus import Document, Span

_MOST_WORDS = 1_200
_OVERRUN = 1.25  # how far a part may go on to end with its paragraph


def parts_of(document: Document) -> list[Span]:
    """Stretches of its text of about one length. A recipe is never divided."""
    words = len(document.text.split())
    if document.kind == "recipe" or words <= _MOST_WORDS:
        return [(0, len(document.text))]
    even, starts, taken = words / ceil(words / _MOST_WORDS), [0], 0
    paragraph_starts = set(document.step_starts)
    for _, start, sentence in document.step_sentences():
        if taken >= (even if start in paragraph_starts else even * _OVERRUN):
            starts.append(start)
            taken = 0
        taken += len(sentence.surface.split())
    return list(zip(starts, [*(start - 1 for start in starts[1:]), len(document.text)], strict=True))

"""The forms of English words, as lemminflect's dictionary has them."""

from functools import lru_cache
from importlib import import_module
from types import ModuleType

from workbench.own_process import skipping

_cached = lru_cache(maxsize=20_000)


@lru_cache(maxsize=1)
def _lemminflect() -> ModuleType:
    with skipping("spacy"):  # which it imports only to register an extension there
        return import_module("lemminflect")


@_cached
def word_classes(word: str) -> frozenset[str]:
    """The open classes (NOUN, VERB, ADJ, ADV) that the dictionary gives the word."""
    return frozenset(_lemminflect().getAllLemmas(word))


@_cached
def lemmas(word: str, word_class: str) -> tuple[str, ...]:
    return tuple(_lemminflect().getAllLemmas(word, word_class).get(word_class, ()))


@_cached
def inflected(lemma: str, tag: str) -> str:
    """By a Penn Treebank tag: 'stir', 'VBG' -> 'stirring'."""
    return next(iter(_lemminflect().getInflection(lemma, tag)), lemma)

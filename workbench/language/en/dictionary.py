"""The forms of English words, as lemminflect's dictionary has them."""

import gzip
from bisect import bisect_left
from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from workbench.own_process import skipping

_cached = lru_cache(maxsize=20_000)
_Forms = dict[str, tuple[str, ...]]


class _Table:
    """One of lemminflect's sorted files, parsed a word at a time. Whole, the two take 50 MB and most of a second."""

    def __init__(self, path: str, parse: Callable[[str], _Forms], exceptions: dict[str, _Forms]) -> None:
        self._lines = gzip.decompress(Path(path).read_bytes()).decode().splitlines()
        self._parse, self._exceptions = parse, exceptions

    def get(self, word: str, default: _Forms) -> _Forms:
        at, forms = bisect_left(self._lines, word, key=_headword), _Forms()
        while at < len(self._lines) and _headword(self._lines[at]) == word:
            forms |= self._parse(self._lines[at])
            at += 1
        return self._exceptions.get(word, forms or default)


def _headword(line: str) -> str:
    return line.partition(",")[0]


def _lemminflect(module: str) -> Any:
    with skipping("spacy"):  # which it imports only to register an extension there
        return import_module(f"lemminflect.{module}")


@cache
def _lemmatizer() -> Any:
    library = _lemminflect("core.Lemmatizer")
    word_class = _lemminflect("core.LexicalUtils").categoryToUPos

    def parse(line: str) -> _Forms:
        _, category, forms = library.LemmaLUCodec.fromString(line)
        return {word_class(category): forms}

    lemmatizer = copy(library.Lemmatizer())  # the original is shared with any other user of the library
    lemmatizer.lemma_dict = _Table(lemmatizer.lemma_lu_fn, parse, {})
    return lemmatizer


@cache
def _inflector() -> Any:
    library = _lemminflect("core.Inflections")
    codec, inflector = library.InflectionLUCodec, copy(library.Inflections())
    inflector.infl_dict = _Table(
        inflector.infl_lu_fn, lambda line: codec.fromString(line)[2], codec.updateForAuxMod({})
    )
    return inflector


@_cached
def word_classes(word: str) -> frozenset[str]:
    """The open classes (NOUN, VERB, ADJ, ADV) that the dictionary gives the word."""
    return frozenset(_lemmatizer().getAllLemmas(word))


@_cached
def lemmas(word: str, word_class: str) -> tuple[str, ...]:
    return tuple(_lemmatizer().getAllLemmas(word, word_class).get(word_class, ()))


@_cached
def inflected(lemma: str, tag: str) -> str:
    """By a Penn Treebank tag: 'stir', 'VBG' -> 'stirring'."""
    return next(iter(_inflector().getInflection(lemma, tag)), lemma)

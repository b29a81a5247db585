"""What is amiss in a text that was read, and which sentences get no question for it."""

import re
from collections.abc import Iterator

from workbench.corpus import Document
from workbench.corpus.document import LANGUAGES
from workbench.corpus.text import counted
from workbench.formats.language import is_in_another_language
from workbench.formats.plain import UNREADABLE
from workbench.language.en.foods import names_a_food
from workbench.language.en.lexicon import lexicon
from workbench.language.sentences import sentences_of

# An unknown letter; UTF-8 that was read as Windows-1252; and a sign in a word, as Mac Roman then leaves.
_GARBLED = re.compile(rf"{UNREADABLE}|[ÃÂ][\xa1-\xbf]|â€|[a-z][‹›‡ˆ‰¹³±¿][a-z]|[a-z][ŽŸÕÓÐÑ]|\d¡[CF]")
_GARBLED_CAUSE, _FOREIGN_CAUSE = "has letters that could not be read", "is in another language"
_FOOD_SHARE = 0.03  # of the words


def why_unaskable(sentence: str, language: str) -> str:
    """'' for most."""
    if not sentence.isascii() and _GARBLED.search(sentence):
        return _GARBLED_CAUSE
    return _FOREIGN_CAUSE if language in LANGUAGES and is_in_another_language(sentence, language) else ""


def doubts_about(document: Document) -> Iterator[str]:
    if document.layers:
        return
    texts = (sentence.text for step in document.steps for sentence in step.sentences)
    sentences = [sentence for text in texts for sentence in sentences_of(text, document.language)]
    causes = [why_unaskable(sentence, document.language) for sentence in sentences]
    for cause in sorted(set(causes) - {""}):
        first = sentences[causes.index(cause)]
        remedy = " (try --encoding mac_roman or cp1250)" if cause == _GARBLED_CAUSE and UNREADABLE not in first else ""
        yield f"{counted(causes.count(cause), 'sentence')} will get no question: “{first[:30]}…” {cause}{remedy}"
    if document.kind == "recipe":
        if not _is_about_food(document):
            yield f"“{document.title[:40]}” seems not to be about food, and the models know only cooking"
        elif not document.ingredients:
            yield f"found no list of ingredients for “{document.title[:40]}”"


def _is_about_food(recipe: Document) -> bool:
    words = re.findall(r"[a-z]+", f"{recipe.title} {recipe.text}".lower())
    doubtful = lexicon().noun_lists["not_only_food"]
    foods = [word for word in words if names_a_food(word) and word.removesuffix("s") not in doubtful]
    return len(foods) >= _FOOD_SHARE * len(words)

"""Whether words from a recipe are a food's name, with no stray word among them."""

from itertools import pairwise

from workbench.competence.soundness import is_clean
from workbench.competence.word_lists import listed
from workbench.corpus import Document
from workbench.language.en import inflection as english
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food, term
from workbench.language.en.lexicon import is_food, lexicon
from workbench.recipes.reading.listing import listed_words


class KnownNames:
    """The foods of the lexicon, and those that the recipe's own list vouches for."""

    def __init__(self, document: Document) -> None:
        self._listed = listed_words(document)
        self._in_the_steps = english.content_words(document.text[document.step_starts[0] :] if document.steps else "")
        self._verdicts: dict[str, bool] = {}

    def __call__(self, name: str) -> bool:
        if name not in self._verdicts:
            self._verdicts[name] = self._ends_in_a_food(name) and not self._has_a_stray_word(name)
        return self._verdicts[name]

    def _ends_in_a_food(self, name: str) -> bool:
        last, words = english.head(name), english.content_words(name)
        is_listed = last in self._listed
        if is_food(last, "side") or (last in lexicon().noun_lists["wrappings"] and not is_listed):
            return False
        # An unknown word that comes only once may be a slip of the pen.
        is_foreign = is_listed and last in self._in_the_steps and len(last) > 3 and not word_classes(last)
        is_of_a_food = (is_listed or is_food(last, "shape", "part")) and any(map(is_a_food, words - {last}))
        is_a_shape = (is_food(last, "shape") and english.is_plural(name)) or last in listed("shapes")
        is_a_term = is_a_food(last) or is_a_food(term(name.lower().split() or [""]))
        is_made = is_food(last, "made", "dish", "generic", "piece")
        return is_a_term or is_made or is_foreign or is_of_a_food or is_a_shape

    def _has_a_stray_word(self, name: str) -> bool:
        words = english.content_words(name)
        has_an_amount = not words.isdisjoint(lexicon().noun_lists["unit_words"]) or any(map(str.isdigit, name))
        pairs = pairwise(name.split())
        lacks_a_comma = any(english.is_plural(word) and after not in ("or", "of", "and") for word, after in pairs)
        if has_an_amount or lacks_a_comma or not is_clean(name) or '"' in name or "/" in name:
            return True
        return not all(word in self._listed or _may_describe(word) for word in words - {"or", english.head(name)})


def _may_describe(word: str) -> bool:
    if is_a_food(word) or is_food(word, "part", "piece") or word in listed("of_cooking"):
        return True
    return english.is_participle(word) or not word_classes(word).isdisjoint(("ADJ", "ADV"))

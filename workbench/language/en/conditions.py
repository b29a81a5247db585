"""What follows an "until": a clause, or only a state."""

from enum import Enum
from itertools import pairwise

from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import is_participle, is_plural, verb_lemma
from workbench.language.en.word_classes import AUXILIARIES, CONJUNCTIONS, DETERMINERS, MODALS, PREPOSITIONS


class Condition(Enum):
    CLAUSE = "the cheese melts"
    STATE = "golden brown"


def condition(words: str) -> Condition | None:
    """None for what is neither, such as 'medium rare consistency' or a clause that breaks off."""
    tokens = words.replace(",", " ").replace("’", "'").lower().split()
    if not tokens or tokens[-1] in PREPOSITIONS - {"through", "over"} or tokens[-1] in AUXILIARIES:
        return None
    if _describes(tokens[0]) or tokens[:2] in (["al", "dente"], ["no", "longer"]):
        is_only_a_state = not any(token in AUXILIARIES or _is_finite(token) for token in tokens[1:])
        if is_only_a_state and not any("NOUN" in word_classes(t) and not _describes(t) for t in tokens[:2]):
            return Condition.STATE
        if "and" in tokens[:3] or is_participle(tokens[0]):  # "until golden and the edges are crisp"
            return None
    has_a_verb = any(_is_finite(word) or word in MODALS or _agrees(subject, word) for subject, word in pairwise(tokens))
    return Condition.CLAUSE if has_a_verb or tokens[0] in ("it's", "they're") else None


def _describes(word: str) -> bool:
    if word in DETERMINERS or word in CONJUNCTIONS:
        return False
    last = word.rpartition("-")[2]
    return is_participle(last) or not word_classes(last).isdisjoint(("ADJ", "ADV")) or last.endswith("ing")


def _agrees(subject: str, word: str) -> bool:
    """'the edges curl', but not 'a smooth paste'."""
    return verb_lemma(word) == word and (is_plural(subject) or subject in ("they", "you") or subject.endswith("ly"))


def _is_finite(word: str) -> bool:
    return word in AUXILIARIES - {"it", "they"} or (word.endswith("s") and verb_lemma(word) not in ("", word))

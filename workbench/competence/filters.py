"""Why a worded question is dropped: it gives its answer away, or another has its words."""

import random
from collections import defaultdict
from functools import lru_cache
from itertools import chain, zip_longest

from workbench.corpus import Question
from workbench.language.en.inflection import content_words
from workbench.language.en.word_classes import DETERMINERS, PREPOSITIONS

AMBIGUOUS = "ambiguous: it fits several events, and nothing singles one out"
TOO_BARE = "a common verb needs an adjunct"
UNSURE = "it rests on a prediction below the least confidence"
GIVEN_AWAY = "the question holds its own answer"
SAME_FACT = "another question asks the same fact"


def gives_away(words: str, answer: str) -> bool:
    given = _telling_words(answer)
    # Looking for the words' beginnings first spares most texts the inflection of every word.
    return bool(given) and all(word[:3] in words.lower() for word in given) and content_words(words) >= given


@lru_cache(maxsize=1024)
def _telling_words(answer: str) -> frozenset[str]:
    """Numbers always tell something, so an answer with one is never given away."""
    if any(map(str.isdigit, answer)):
        return frozenset()
    return content_words(answer) - PREPOSITIONS - DETERMINERS - {"still"}


def without_repeats(questions: list[Question], once_in_each_subset: bool) -> list[Question]:
    """Keep a wording once, and only where all its copies share a valid answer."""
    unique: dict[str, Question] = {}
    for question in questions:
        identity = "\0".join((question.family, question.subset, question.question, question.answer))
        if identity not in unique or (unique[identity].status == "dropped" and question.status == "kept"):
            unique[identity] = question
    by_wording: dict[str, list[str]] = defaultdict(list)
    for identity, question in unique.items():
        if question.status == "kept":
            by_wording[question.question.lower()].append(identity)
    for identities in by_wording.values():
        if len(identities) > 1:
            shared = set.intersection(*(set(unique[i].answers) or {""} for i in identities))
            subsets = set[str]()
            for identity in identities:
                question = unique[identity]
                is_a_repeat = question.subset in subsets if once_in_each_subset else subsets
                if not shared or is_a_repeat:
                    unique[identity] = question.dropped("it repeats another question" if shared else AMBIGUOUS)
                subsets.add(question.subset)
    return list(unique.values())


def capped(questions: list[Question], cap: int, seed: str) -> list[Question]:
    """Keep at most `cap`, taking from each family in turn."""
    by_family: dict[str, list[Question]] = defaultdict(list)
    for question in questions:
        if question.status == "kept":
            by_family[question.family].append(question)
    chance = random.Random(seed)
    queues = [chance.sample(group, len(group)) for _, group in sorted(by_family.items())]
    chance.shuffle(queues)
    over = {q.id for q in [q for q in chain.from_iterable(zip_longest(*queues)) if q][cap:]}
    return [q.dropped("over the cap for its recipe") if q.id in over else q for q in questions]

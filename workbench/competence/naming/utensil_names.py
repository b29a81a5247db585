"""Short names that keep a recipe's utensils apart: 'cake pan', 'small bowl', 'second bowl'."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import takewhile

from workbench.competence.drafts import Noun
from workbench.competence.word_lists import equals, listed
from workbench.corpus.text import without_accents
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Origin

_MAX_WORDS = 3


class UtensilNames:
    """`unclear` holds the vessels that the text never names, and that have a namesake."""

    def __init__(self, utensils: Sequence[Utensil], name: Callable[[Utensil], str]) -> None:
        self._nouns = {utensil: _noun(utensil, name(utensil)) for utensil in utensils}
        kinds = Counter(english.head(utensil.name) for utensil in utensils)
        unnamed = (utensil for utensil in utensils if utensil.origin is not Origin.WRITTEN and utensil.mixes)
        self.unclear = {utensil for utensil in unnamed if kinds[english.head(utensil.name)] > 1}

    def unranked(self, utensil: Utensil) -> Noun:
        """Where an event says which one is meant."""
        first, _, rest = self[utensil].name.partition(" ")
        return Noun(rest if rest and first in map(english.ordinal, range(6)) else self[utensil].name)

    def __getitem__(self, utensil: Utensil) -> Noun:
        return self._nouns[utensil]


def _noun(utensil: Utensil, name: str) -> Noun:
    full, short = utensil.name, short_name(utensil.name)
    bare = short if english.head(short) in lexicon().noun_lists["never_alone"] else short.rpartition(" ")[2]
    others = tuple(
        other for other in dict.fromkeys([full, short, bare, *full.split(" or "), *equals(full)]) if other != name
    )
    article = "your" if english.head(full) in lexicon().noun_lists["hands"] else "the"
    return Noun(name, article, also=others, span=utensil.span, is_garbled=name[:1].isdigit() and not habitat_sort(name))


def cooks_name(name: str) -> str:
    """'greased large 8 inch cake pan' -> 'cake pan'; 'heavy skillet or wok' -> 'heavy skillet'."""
    choices = [choice.split() for choice in name.split(" or ")]
    *modifiers, last = next((words for words in choices if words and habitat_sort(words[-1])), choices[-1]) or [name]
    telling = listed("of_equipment") | lexicon().noun_lists["compounds"]
    kept = takewhile(lambda word: without_accents(word.lower()) in telling or habitat_sort(word), modifiers[::-1])
    return " ".join([*reversed(list(kept)[: _MAX_WORDS - 1]), last])


def ranked_name(utensil: Utensil, utensils: Sequence[Utensil]) -> str:
    """'second bowl'. A reader can only count the vessels that the text names."""
    name = usual_name(utensil.name)
    last, words = english.head(name), english.content_words(name)
    named = [other for other in utensils if other.origin is Origin.WRITTEN and english.head(other.name) == last]
    confusable = [other for other in named if words <= english.content_words(other.name)]
    is_countable = (utensil.mixes or last in ("plate", "platter", "rack")) and not english.is_plural(name)
    if not is_countable or len(confusable) < 2 or utensil not in confusable:
        return name
    rank = english.ordinal(confusable.index(utensil))
    return f"{rank} {name.removeprefix('separate ').removeprefix('second ')}".lstrip()


def usual_name(name: str) -> str:
    """The whole name, unless it is long or gives measurements."""
    is_short = len(name.split()) <= _MAX_WORDS + (" or " in name)
    return name if is_short and not any(c.isdigit() or c in '"*' for c in name) else short_name(name)


def short_name(name: str) -> str:
    """'greased 8 inch square cake pan' -> 'cake pan'."""
    words = name.split(" or ")[-1].split()
    is_compound = len(words) > 1 and without_accents(words[-2].lower()) in lexicon().noun_lists["compounds"]
    return " ".join(words[-2:] if is_compound else words[-1:])


def verb_implies(verb: str, utensil: str) -> bool:
    """Whether 'whisk with a whisk' or 'refrigerate in the fridge' says a thing twice."""
    return english.head(utensil) in (verb, f"{verb}er", f"{verb}r", *lexicon().implied.get(verb, ()))

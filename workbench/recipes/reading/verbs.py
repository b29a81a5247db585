"""Finding a sentence's verbs."""

from dataclasses import dataclass, field, replace

from workbench.corpus import Event, Predicate, Prediction, Sentence
from workbench.corpus.sentence import NO_EVENT, VOUCHED
from workbench.language.en.dictionary import word_classes
from workbench.language.en.foods import is_a_food
from workbench.language.en.inflection import verb_lemma
from workbench.language.en.lexicon import has_trait, lexicon
from workbench.language.en.word_classes import (
    ASPECTUALS,
    AUXILIARIES,
    CLAUSE_ENDS,
    DETERMINERS,
    JOINERS,
    MODALS,
    NEGATIONS,
    PREPOSITIONS,
    SUBORDINATORS,
)
from workbench.recipes.reading.model import Mood
from workbench.recipes.reading.words import Words

LETTING = ("let", "allow", "leave")
_BRINGING = ("bring", "bringing", "return", "reduce", "heat", "lower")


@dataclass
class Verb:
    """`start` and `end` bound the words that head the clause; `inner` those of its complement."""

    start: int
    end: int
    lemma: str
    sense: str
    is_gerund: bool
    is_base: bool
    event: Event | None = None
    predicate: Predicate | None = None
    mood: Mood = Mood.DONE
    complement: str = ""
    inner: range = field(default=range(0))

    @property
    def heads_clause(self) -> bool:
        return self.mood not in (Mood.STATE, Mood.PURPOSE)

    @property
    def positions(self) -> tuple[int, ...]:
        return (*range(self.start, self.end), *self.inner)


def find_verbs(words: Words) -> list[Verb]:
    """Every annotated event, and every likely imperative that the annotation missed."""
    verbs = [_verb_at(words, event.start, _believed(event, words)) for event in words.sentence.events]
    for verb in verbs:
        _absorb_governor(words, verb, {other.start for other in verbs if other is not verb})
    verbs = _without_governors(verbs)
    taken = {position for verb in verbs for position in verb.positions}
    taken |= {own.token for own in words.sentence.predictions if (own.layer, own.value) == (VOUCHED, NO_EVENT)}
    predicates = {predicate.start: predicate for predicate in words.sentence.predicates}
    for position in range(len(words)):
        if position not in taken and _is_unmarked_verb(words, position, position in predicates):
            verbs.append(_verb_at(words, position, None))
            _absorb_governor(words, verbs[-1], {other.start for other in verbs[:-1] if other.lemma not in LETTING})
            taken.update(verbs[-1].positions)
    verbs = _without_governors(verbs)
    for verb in verbs:
        verb.predicate = next((predicates[p] for p in reversed(verb.positions) if p in predicates), None)
    return sorted(verbs, key=lambda verb: verb.start)


def is_left_to_the_kitchen(prediction: Prediction) -> bool:
    """The kitchen knows an unwritten object, habitat or tool better than the models that imitate R2VQ's annotators."""
    return prediction.layer == "hidden" and not prediction.value.startswith("Result=")


def rulings_on(sentence: Sentence, position: int) -> list[str]:
    """What a person has ruled of a word: "done", "Tool=knife.1.1.1", or "Tool=" for no tool."""
    return [ruling.value for ruling in sentence.predictions if (ruling.layer, ruling.token) == (VOUCHED, position)]


def ruled_ingredients(sentence: Sentence, position: int, prefix: str) -> tuple[str, ...]:
    ruled = [ruling.removeprefix(prefix) for ruling in rulings_on(sentence, position) if ruling.startswith(prefix)]
    return tuple(ruled[0].split(",")) if ruled else ()


def rulings(words: Words, position: int) -> list[str]:
    return rulings_on(words.sentence, position)


def _believed(event: Event, words: Words) -> Event:
    guesses = {
        own.value for own in words.sentence.predictions if own.token == event.start and is_left_to_the_kitchen(own)
    }
    return replace(event, hidden=tuple(role for role in event.hidden if "=".join(role) not in guesses))


def _verb_at(words: Words, position: int, event: Event | None) -> Verb:
    """The verb with all its parts: 'de-glaze', 'stir fry', 'deep - fry'."""
    start, end = position, position + 1
    while words.hyphenated(start) and words[start - 1] == "-":
        start -= 2
    while words.hyphenated(end - 1) and words[end] == "-":
        end += 2
    written = "".join(words.forms[start:end])
    for other in (position + 1, position - 1, position + 2, position - 2):
        first, last = sorted((position, other))
        compound = f"{words[first]}-{words[last]}"
        if compound in lexicon().verb_kinds and words.forms[first + 1 : last] in ([], ["-"]):
            start, end, written = first, last + 1, compound
    lemma = verb_lemma(written) or written
    is_gerund = written.endswith("ing") and lemma != written
    return Verb(start, end, lemma, lemma, is_gerund, _is_base(words[end - 1]), event)


def _is_base(word: str) -> bool:
    return verb_lemma(word) == word or word in lexicon().spellings or word == "sauté"


def _absorb_governor(words: Words, verb: Verb, others: set[int]) -> None:
    """Read 'bring it to a *boil*' and 'let it *cool*' as one event each, headed by the first verb."""
    if (verb.is_gerund and verb.lemma != "boil") or words[verb.start - 1] in (",", "and"):
        return
    for position in range(verb.start - 1, -1, -1):
        word = words[position]
        if position in words.mention_at or position in words.bracketed:
            continue
        if governed := _bringing(words, verb, position) or _letting(words, verb, position):
            verb.lemma, verb.complement, verb.inner = governed
            verb.start, verb.end, verb.is_gerund, verb.is_base = position, position + 1, False, True
            return
        if position in others or word in CLAUSE_ENDS or word in SUBORDINATORS or word in ("then", "leave"):
            return


def _bringing(words: Words, verb: Verb, position: int) -> tuple[str, str, range] | None:
    word = words[position]
    if word not in _BRINGING or verb.lemma not in ("boil", "simmer"):
        return None
    to = next((p for p in range(verb.start - 1, max(verb.start - 5, position), -1) if words[p] == "to"), None)
    is_noun = word in ("heat", "lower") and words[position - 1] not in JOINERS
    if to is None or is_noun:
        return None
    return word if word == "return" else "bring", f"to a {verb.lemma}", range(to, verb.end)


def _letting(words: Words, verb: Verb, position: int) -> tuple[str, str, range] | None:
    word, has_to = words[position], words[verb.start - 1] == "to"
    word = verb_lemma(word) if word in ("letting", "allowing") else word
    if word not in LETTING or not verb.is_base:
        return None
    # In "leave it in the oven to dry", drying is a purpose.
    between = words.forms[position + 1 : verb.start - 1]
    if word == "leave" and (not has_to or len(between) > 2 or PREPOSITIONS.intersection(between)):
        return None
    return word, verb.lemma if word == "let" else f"to {verb.lemma}", range(verb.start - has_to, verb.end)


def _without_governors(verbs: list[Verb]) -> list[Verb]:
    """Where "leave" and "simmer" are both events, one event has the hidden roles of both."""
    absorbing = {verb.start: verb for verb in verbs if verb.complement}
    kept = []
    for verb in verbs:
        other = absorbing.get(verb.start, verb)
        if other is verb:
            kept.append(verb)
        elif other.event and verb.event:
            hidden = tuple(dict.fromkeys(other.event.hidden + verb.event.hidden))
            other.event = replace(other.event, hidden=hidden)
    return kept


def _is_unmarked_verb(words: Words, position: int, is_predicate: bool) -> bool:
    word, following = words[position], words[position + 1]
    if word == "stirring" and position not in words.bracketed:
        return True
    before = words[words.before(position)]
    if word.endswith("ing") and position - 1 in words.mention_at and following in ("down", "out", "the", "it", "them"):
        return verb_lemma(word) in lexicon().verb_kinds and position not in words.mention_at
    if word.endswith("ing") and following == "the" and before in ("heat", "minutes"):  # the comma is left out
        return verb_lemma(word) in lexicon().verb_kinds
    if position in words.bracketed or words.hyphenated(position):
        return False
    if _is_plainly_an_order(words, position):
        return True
    if position in words.mention_at or (before not in JOINERS and before not in NEGATIONS and before not in MODALS):
        return False
    if word in ("do", "be", "depending", "using", "remaining"):
        return False
    if word in ASPECTUALS and following.endswith(("ing", "to")):
        return False
    if word.endswith("ing") and word != "bring":
        is_modifier = position + 1 in words.mention_at or following in ("powder", "soda", "water")
        return before == "," and "VERB" in word_classes(word) and (is_predicate or not is_modifier)
    if not _is_base(word):
        return False
    if has_trait(word, "also_nouns"):
        opens = not before or before in CLAUSE_ENDS or words[position - 1] == "then"
        return is_predicate or opens or following in ("the", "it", "them", "with", "well")
    return is_predicate or verb_lemma(word) in lexicon().verb_kinds or word == "bring" or has_trait(word, "not_actions")


def _is_plainly_an_order(words: Words, position: int) -> bool:
    """A cooking verb with what only a verb has after it: 'and stew for an hour', 'next day shape it', 'let it rest'."""
    word, following, before = words[position], words[position + 1], words[words.before(position)]
    if word not in lexicon().verb_kinds or before in DETERMINERS | PREPOSITIONS | AUXILIARIES - {"it"} | {"of"}:
        return False
    mention = words.mention_at.get(position)
    if mention and (mention.start, mention.end) != (position, position + 1):
        return False
    if following in ("the", "it", "them", "everything", "your"):
        return not is_a_food(word) or following in ("it", "them")
    if "let" in words.forms[max(position - 5, 0) : position] and before not in JOINERS:
        return following in ("", ".", ",", "for", "and", "until") or words.is_number(position + 1)
    goes_on = following in ("for", "in", "until", "over") or bool(words.duration_end(position + 1))
    return before in JOINERS and goes_on and not is_a_food(word)

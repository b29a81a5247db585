"""Finding a sentence's verbs, and whether the cook really does each."""

from dataclasses import dataclass, field, replace

from workbench.competence._english import is_participle, verb_lemma, word_classes
from workbench.competence._lexicon import lexicon
from workbench.competence._reading.model import Mood
from workbench.competence._reading.words import (
    AUXILIARIES,
    CLAUSE_ENDS,
    DETERMINERS,
    MODALS,
    NEGATIONS,
    PREPOSITIONS,
    SUBORDINATORS,
    Words,
)
from workbench.corpus import Event, Predicate

_JOINERS = frozenset({"", ",", "and", "&", "or", "but", "-", "(", ")", "so", "/"}) | CLAUSE_ENDS
_ASPECTUALS = frozenset({"continue", "keep", "begin", "start", "sure", "finish", "remember", "proceed"})
_LETTING = frozenset({"let", "allow", "leave"})
_BRINGING = frozenset({"bring", "return", "heat", "reduce", "bringing", "lower"})


@dataclass
class Verb:
    """`start` and `end` bound the words that head the clause; `inner` those of its complement."""

    start: int
    end: int
    lemma: str
    event: Event | None = None
    predicate: Predicate | None = None
    mood: Mood = Mood.DONE
    sense: str = ""
    complement: str = ""
    inner: range = field(default=range(0))
    is_gerund: bool = False

    @property
    def heads_clause(self) -> bool:
        return self.mood not in (Mood.STATE, Mood.PURPOSE)


def find_verbs(words: Words) -> list[Verb]:
    """Every annotated event, and every imperative that the annotation missed."""
    verbs = [_verb_at(words, event.start, event) for event in words.sentence.events]
    for verb in verbs:
        _absorb_governor(words, verb, verbs)
    verbs = _without_governors(verbs)
    taken = {position for verb in verbs for position in (*range(verb.start, verb.end), *verb.inner)}
    predicates = {p.start: p for p in words.sentence.predicates}
    for position in range(len(words)):
        if position not in taken and _is_unmarked_verb(words, position, predicates):
            verbs.append(_verb_at(words, position, None))
            taken.update(range(verbs[-1].start, verbs[-1].end))
    verbs.sort(key=lambda verb: verb.start)
    for verb in verbs:
        own = [*range(verb.start, verb.end), *verb.inner]
        found = [predicates[position] for position in own if position in predicates]
        verb.predicate = found[-1] if found else None
        verb.mood = _mood(words, verb)
    _mark_conditions(words, [verb for verb in verbs if verb.mood is Mood.DONE])
    return [verb for verb in verbs if verb.event or verb.heads_clause]


def _verb_at(words: Words, position: int, event: Event | None) -> Verb:
    start, end = position, position + 1
    while words.hyphenated(start) and words[start - 1] == "-":
        start -= 2
    while words.hyphenated(end - 1) and words[end] == "-":
        end += 2
    written = "".join(words.forms[start:end])
    for first, last in ((position, position + 2), (position - 1, position + 1), (position, position + 3), (position - 2, position + 1)):
        if words.forms[first + 1 : last - 1] in ([], ["-"]) and (compound := f"{words[first]}-{words[last - 1]}") in lexicon().verb_kinds:
            start, end, written = first, last, compound
    lemma = verb_lemma(written)
    verb = Verb(start, end, lemma or written, event, sense=lemma or written)
    verb.is_gerund = written.endswith("ing") and lemma != written
    return verb


def _absorb_governor(words: Words, verb: Verb, verbs: list[Verb]) -> None:
    """Read 'bring it to a *boil*' and 'let it *cool*' as one event each, headed by the first verb."""
    if verb.is_gerund and verb.lemma != "boil":
        return
    others = {other.start for other in verbs if other is not verb}
    to = next((p for p in range(verb.start - 1, verb.start - 5, -1) if words[p] == "to"), -1)
    for position in range(verb.start - 1, -1, -1):
        word = words[position]
        if position in words.mention_at or position in words.bracketed:
            continue
        if word in _BRINGING and verb.lemma in ("boil", "simmer") and to > position:
            if words[position - 1] not in _JOINERS and word in ("heat", "lower"):
                continue
            verb.complement, verb.inner = f"to a {verb.lemma}", range(to, verb.end)
            word = word if word == "return" else "bring"
        elif word in _LETTING and _is_base(words, verb):
            has_to = words[verb.start - 1] == "to"
            if word == "leave" and not (has_to and verb.start - position <= 4 and not PREPOSITIONS.intersection(words.forms[position : verb.start - 1])):
                return
            verb.complement = verb.lemma if word == "let" else f"to {verb.lemma}"
            verb.inner = range(verb.start - has_to, verb.end)
        elif position in others or word in CLAUSE_ENDS or word in SUBORDINATORS or word == "then":
            return
        else:
            continue
        if words[verb.start - 1] in (",", "and"):
            verb.complement, verb.inner = "", range(0)
            return
        verb.start, verb.end, verb.lemma, verb.is_gerund = position, position + 1, word, False
        return


def _without_governors(verbs: list[Verb]) -> list[Verb]:
    """Where "leave" and "simmer" are both events, one event has the hidden roles of both."""
    absorbing = {verb.start: verb for verb in verbs if verb.complement}
    kept = []
    for verb in verbs:
        other = absorbing.get(verb.start, verb)
        if other is verb:
            kept.append(verb)
        elif other.event and verb.event:
            other.event = replace(other.event, hidden=tuple(dict.fromkeys(other.event.hidden + verb.event.hidden)))
    return kept


def _is_base(words: Words, verb: Verb) -> bool:
    last = words[verb.end - 1]
    return verb_lemma(last) in (last, "saute", "puree") and not last.endswith("ed") or (
        last in lexicon().spellings or last in ("seed", "shred")
    )


def _is_unmarked_verb(words: Words, position: int, predicates: dict[int, Predicate]) -> bool:
    word = words[position]
    if position in words.mention_at or position in words.bracketed or words.hyphenated(position):
        return False
    if word in ("do", "be", "depending") or (word in _ASPECTUALS and words[position + 1].endswith(("ing", "to"))):
        return False
    before = _before(words, position)
    if word == "stirring":
        return True
    if words[before] not in _JOINERS and words[before] not in NEGATIONS and words[before] not in MODALS:
        return False
    if word.endswith("ing") and word != "bring":
        return words[before] == "," and "VERB" in word_classes(word) and word != "using" and (
            position + 1 not in words.mention_at and words[position + 1] not in ("powder", "soda", "water")
            or position in predicates
        ) and word != "remaining"
    lemma, lists = verb_lemma(word), lexicon().verb_lists
    if lemma != word and word not in ("sauté", "purée"):
        return False
    if word in lists["also_nouns"]:
        opens = before < 0 or words[before] in CLAUSE_ENDS or words[position - 1] == "then"
        return position in predicates or opens or words[position + 1] in ("the", "it", "them", "with", "well")
    return lemma in lexicon().verb_kinds or lemma == "bring" or lemma in lists["not_actions"] or position in predicates


def _before(words: Words, position: int) -> int:
    """The position of the word before, skipping adverbs."""
    position -= 1
    while position >= 0 and words.is_adverb(position):
        position -= 1
    return position


def _mood(words: Words, verb: Verb) -> Mood:
    before = _before(words, verb.start)
    word = words[before]
    if word in NEGATIONS:
        return Mood.NEGATED
    if word == "and" and any(
        a.role == "Purpose" and a.start < verb.start < a.end for p in words.sentence.predicates for a in p.arguments
    ):
        return Mood.PURPOSE
    if verb.start in words.bracketed:
        return Mood.OPTIONAL if _is_base(words, verb) and word in _JOINERS else Mood.STATE
    if verb.is_gerund:
        adjunct = word in ("", ",", ";", "by") or word in _ASPECTUALS or verb.lemma == "stir"
        joined = word in ("and", "while") and not NEGATIONS.intersection(words.forms[:before]) and verb.lemma not in lexicon().verb_lists["changes"]
        return Mood.DONE if adjunct or joined and words[verb.end] not in (",", ".") else Mood.STATE
    if not verb.complement and not _is_base(words, verb):
        return Mood.STATE
    if word == "to":
        governor = words[_before(words, before)]
        if governor in NEGATIONS:
            return Mood.NEGATED
        if governor in ("begin", "start", "continue") and _subordinator(words, before):
            return Mood.STATE
        return Mood.DONE if governor in _ASPECTUALS or _follows_using(words, before) else Mood.PURPOSE
    if word in MODALS or word in ("i", "you", "we"):
        return Mood.STATE if _subordinator(words, before) else Mood.OPTIONAL
    if word in AUXILIARIES and word != "it" or word in DETERMINERS or word == "of":
        return Mood.STATE
    return _imperative_mood(words, verb, before)


def _follows_using(words: Words, position: int) -> bool:
    """'Use a fork to prick it' is an instruction to prick it."""
    return words[_before(words, 0) + 1] == "use" and "to" not in words.forms[:position]


def _imperative_mood(words: Words, verb: Verb, before: int) -> Mood:
    word, changes = words[before], verb.lemma in lexicon().verb_lists["changes"]
    takes_object = verb.end in words.mention_at or words[verb.end] in ("the", "aside", "them", "it", "for")
    changes |= "ADJ" in word_classes(words[verb.start])
    describes = not takes_object and (changes or is_participle(words[verb.start]) and words[verb.end] in ".,")
    if opener := _subordinator(words, before):
        if word not in _JOINERS and words[verb.start - 1] != "then":
            fronted = words[opener - 2] in CLAUSE_ENDS or opener == 1
            return Mood.DONE if fronted and not describes and before >= opener else Mood.STATE
        if describes and words[verb.start - 1] != "then":
            return Mood.STATE
    is_reported = any(w in ("will", "would", "should") for w in words.forms[:before]) and "," not in words.forms[:before]
    if is_reported or (word.endswith("ed") and is_participle(word) and not takes_object and before == verb.start - 1):
        return Mood.STATE
    if word in PREPOSITIONS and word not in ("off", "out", "over", "in", "on"):
        return Mood.STATE
    if word in ("and", "or") and _in_infinitive(words, before) and not takes_object and changes:
        return Mood.PURPOSE
    if word == "or" and words[before - 2] in NEGATIONS:
        return Mood.NEGATED
    return Mood.OPTIONAL if word == "or" else Mood.DONE


def _subordinator(words: Words, position: int) -> int:
    """The position after the word that opens the subordinate clause around this one, or 0."""
    for earlier in range(position, -1, -1):
        word = words[earlier]
        if earlier in words.bracketed:
            continue
        if word == "," or word in CLAUSE_ENDS or word == "then":
            break
        if word in SUBORDINATORS and word != "but":
            return earlier + 1
    return 0


def _in_infinitive(words: Words, position: int) -> bool:
    return words[position - 2] == "to" and verb_lemma(words[position - 1]) == words[position - 1]


def _mark_conditions(words: Words, done: list[Verb]) -> None:
    for position, word in enumerate(words.forms):
        earlier = [verb for verb in done if verb.start < position]
        later = [verb for verb in done if verb.start > position and ";" not in words.forms[position : verb.start]]
        opens = not earlier or words[position - 1] in CLAUSE_ENDS
        if word in ("if", "unless"):
            qualifies_a_participle = earlier and any(is_participle(w) and words[p + 1] == "with" for p, w in enumerate(words.forms[earlier[-1].end : position], earlier[-1].end))
            is_remark = position in words.bracketed and words[position + 2] != ")"
            if is_remark or qualifies_a_participle or _qualifies_one_of_several(words, position):
                continue
            follows_and = words[position + 1] == "not" or words[position - 1] in ("and", "then") or words[position - 2] == "and"
            mood = Mood.OPTIONAL if words[position + 1] in ("desired", "you", "using") else Mood.CONDITIONAL
            _set_mood(later if opens or follows_and and later else earlier[-1:], mood)
        elif word in ("optional", "optionally", "alternatively") or word == "or" and position == 0:
            if not _qualifies_one_of_several(words, position):
                _set_mood(later if opens else earlier[-1:], Mood.OPTIONAL)
        elif word == "either" and later and later[0].start == position + 1:
            _set_mood(later[:1], Mood.OPTIONAL)
        elif word == "as" and words[position + 1] in ("needed", "necessary", "required"):
            _set_mood(earlier[-1:], Mood.CONDITIONAL)


def _qualifies_one_of_several(words: Words, position: int) -> bool:
    """'Add the onion and the chili (if using)' still adds the onion."""
    is_aside = position in words.bracketed or words[position + 1] == "using"
    return is_aside and sum(mention.start < position for mention in words.mentions) > 1


def _set_mood(verbs: list[Verb], mood: Mood) -> None:
    for verb in verbs:
        verb.mood = mood

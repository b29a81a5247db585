"""Whether the cook really does what a verb says."""

from workbench.corpus.sentence import DONE, NOT_DONE
from workbench.language.en.dictionary import word_classes
from workbench.language.en.inflection import is_participle, verb_lemma
from workbench.language.en.lexicon import has_trait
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
from workbench.recipes.reading.verbs import Verb, rulings
from workbench.recipes.reading.words import Words

_CUES = frozenset({"if", "unless", "optional", "optionally", "alternatively", "or", "either", "as"})


def set_moods(words: Words, verbs: list[Verb]) -> None:
    for verb in verbs:
        verb.mood = _mood(words, verb)
    done = [verb for verb in verbs if verb.mood is Mood.DONE]
    for position, word in enumerate(words.forms):
        if word in _CUES:
            mood, scope = _condition(words, position, done)
            for verb in scope:
                verb.mood = mood
    for verb in verbs:
        ruled = rulings(words, verb.event.start) if verb.event else ()
        verb.mood = Mood.DONE if DONE in ruled else Mood.OPTIONAL if NOT_DONE in ruled else verb.mood


def _mood(words: Words, verb: Verb) -> Mood:
    before = words.before(verb.start)
    word = words[before]
    if word in NEGATIONS:  # but "until soft and not browned" only describes
        return Mood.NEGATED if verb.is_base or verb.is_gerund else Mood.STATE
    if words[verb.start - 1] == "once" and words[verb.start - 2] in JOINERS and words[verb.end] == ",":
        return Mood.STATE  # "Once cool, slice it"
    if word == "and" and _is_in_annotated_purpose(words, verb):
        return Mood.PURPOSE
    if verb.start in words.bracketed:
        return Mood.OPTIONAL if verb.is_base and word in JOINERS else Mood.STATE
    if verb.is_gerund:
        return _gerund_mood(words, verb, before)
    if not verb.is_base or word in AUXILIARIES - {"it"} or word in DETERMINERS or word == "of":
        return Mood.STATE
    if word == "to":
        return _infinitive_mood(words, before)
    if word in MODALS or word in ("i", "you", "we"):
        return Mood.STATE if _subordinator(words, before) is not None else Mood.OPTIONAL
    return _imperative_mood(words, verb, before)


def _is_in_annotated_purpose(words: Words, verb: Verb) -> bool:
    arguments = (argument for predicate in words.sentence.predicates for argument in predicate.arguments)
    return any(a.role == "Purpose" and a.start < verb.start < a.end for a in arguments)


def _gerund_mood(words: Words, verb: Verb, before: int) -> Mood:
    """'Fry, turning once' and 'continue frying' are done; 'before serving' is only a time."""
    word = words[before]
    if word in ("", ",", ";", "by", "heat", "minutes") or word in ASPECTUALS or verb.lemma == "stir":
        return Mood.DONE
    follows_a_noun = before in words.mention_at and words[verb.end] in ("down", "out", "the", "it", "them")
    if follows_a_noun and _subordinator(words, before) is None and not has_trait(verb.lemma, "changes"):
        return Mood.DONE  # the comma is left out
    is_second = word in ("and", "while") and not NEGATIONS.intersection(words.forms[:before])
    acts = not has_trait(verb.lemma, "changes") and words[verb.end] not in (",", ".")
    return Mood.DONE if is_second and acts else Mood.STATE


def _infinitive_mood(words: Words, to: int) -> Mood:
    governor = words[words.before(to)]
    if governor in NEGATIONS:
        return Mood.NEGATED
    if governor in ASPECTUALS:
        is_described = governor in ("begin", "start", "continue") and _subordinator(words, to) is not None
        return Mood.STATE if is_described else Mood.DONE
    # "Use a fork to prick it" is an instruction to prick it.
    return Mood.DONE if words[0] == "use" and "to" not in words.forms[:to] else Mood.PURPOSE


def _imperative_mood(words: Words, verb: Verb, before: int) -> Mood:
    word = words[before]
    takes_object = verb.end in words.mention_at or words[verb.end] in (
        "the",
        "each",
        "both",
        "aside",
        "them",
        "it",
        "for",
    )
    can_describe = has_trait(verb.lemma, "changes") or "ADJ" in word_classes(words[verb.start])
    is_last_participle = is_participle(words[verb.start]) and words[verb.end] in ("", ".", ",")
    describes = not takes_object and (can_describe or is_last_participle)

    opener = _subordinator(words, before)
    if opener is not None and words[verb.start - 1] != "then":
        # "When cool add the sugar" has left out its comma; "until the onions soften" has not.
        is_fronted = opener == 0 or words[opener - 1] in CLAUSE_ENDS
        if describes or (word not in JOINERS and not (is_fronted and before > opener)):
            return Mood.STATE
        if word not in JOINERS:
            return Mood.DONE
    earlier = words.forms[: max(before, 0)]
    is_reported = not {"will", "would", "should"}.isdisjoint(earlier) and "," not in earlier
    is_noun = before == verb.start - 1 and word.endswith("ed") and is_participle(word) and not takes_object
    if is_reported or is_noun or word in PREPOSITIONS - {"off", "out", "over", "in", "on"}:
        return Mood.STATE
    follows_infinitive = words[before - 2] == "to" and verb_lemma(words[before - 1]) == words[before - 1]
    if word in ("and", "or") and follows_infinitive and can_describe and not takes_object:
        return Mood.PURPOSE
    if word == "or":
        return Mood.NEGATED if words[before - 2] in NEGATIONS else Mood.OPTIONAL
    return Mood.DONE


def _subordinator(words: Words, position: int) -> int | None:
    """Where the subordinate clause around this position opens."""
    for earlier in range(position, -1, -1):
        word = words[earlier]
        if earlier in words.bracketed:
            continue
        if word in (",", "then") or word in CLAUSE_ENDS:
            break
        if word in SUBORDINATORS and word != "but":
            return earlier
    return None


def _condition(words: Words, cue: int, done: list[Verb]) -> tuple[Mood, list[Verb]]:
    """What "if", "optional" or the like makes of the verbs around it. Fronted, it covers all that follow."""
    word, following = words[cue], words[cue + 1]
    last = [verb for verb in done if verb.start < cue][-1:]
    later = [verb for verb in done if verb.start > cue and ";" not in words.forms[cue : verb.start]]
    is_fronted = not last or words[cue - 1] in CLAUSE_ENDS
    if word == "either":
        return Mood.OPTIONAL, [verb for verb in later if verb.start == cue + 1]
    if word == "as":
        return Mood.CONDITIONAL, last if following in ("needed", "necessary", "required") else []
    if (word == "or" and cue > 0) or _qualifies_one_of_several(words, cue):
        return Mood.DONE, []
    if word not in ("if", "unless"):
        return Mood.OPTIONAL, later if is_fronted else last
    is_remark = cue in words.bracketed and words[cue + 2] != ")"
    if is_remark or (last and _qualifies_a_garnish(words, last[0], cue)):
        return Mood.DONE, []
    opens_clause = following == "not" or words[cue - 1] in ("and", "then") or words[cue - 2] == "and"
    mood = Mood.OPTIONAL if following in ("desired", "you", "using") else Mood.CONDITIONAL
    return mood, later if is_fronted or (opens_clause and later) else last


def _qualifies_one_of_several(words: Words, cue: int) -> bool:
    """'Add the onion and the chili (if using)' still adds the onion."""
    if words[cue] == "optional" and words[cue + 1].isalpha() and words[cue - 1] not in ("", "is", "are", "("):
        return cue > 0 and words[cue + 1] not in ("step", "but")  # "and the optional ingredients"
    is_aside = cue in words.bracketed or words[cue + 1] == "using"
    return is_aside and sum(mention.start < cue for mention in words.mentions) > 1


def _qualifies_a_garnish(words: Words, verb: Verb, cue: int) -> bool:
    """'Serve garnished with mint if desired' still serves."""
    return any(is_participle(words[p]) and words[p + 1] == "with" for p in range(verb.end, cue))

"""What "it", "they", "the old man" or an unwritten subject is. LitBank has few or none, so these go by rule."""

from collections.abc import Sequence

from workbench.wh.cast.linking import Being
from workbench.wh.cast.mentions import PRONOUN, Mention

BY_RULE, BY_ELIMINATION = 0.85, 0.98
_IN_SIGHT = 6  # sentences


def thing_meant(pronoun: Mention, options: Sequence[Being]) -> tuple[Being | None, float]:
    """The subject just before a subject, or else the only thing in the sentence before that agrees."""
    near = [being for being in options if _is_near(pronoun, being.mentions[-1])]
    verb = pronoun.governor
    if pronoun.is_subject and verb and not verb.first("csubj", "ccomp", "xcomp", "advcl") and len(near) > 1:
        near = [being for being in near if any(_is_the_topic(pronoun, mention) for mention in being.mentions[-2:])]
    if len(near) != 1 or (verb and pronoun.is_subject and verb.first("cop") and verb.first("csubj", "ccomp", "xcomp")):
        return None, 1.0
    last = near[0].mentions[-1]
    is_prominent = last.is_subject or last.kind == PRONOUN or (last.role == "obj" and not pronoun.is_subject)
    return (near[0], BY_RULE) if is_prominent else (None, 1.0)


def subject_before(unwritten: Mention, options: Sequence[Being]) -> Being | None:
    """A subject is left unwritten because it is that of the clause above, or of the last main clause."""
    subjects = [
        (mention, being)
        for being in options
        for mention in being.mentions[-3:]
        if mention.is_subject and _is_near(unwritten, mention) and mention.governor
    ]
    above = unwritten.node.head
    own = [being for mention, being in subjects if mention.governor is above]
    main = [
        (mention.sentence, mention.node.index, being)
        for mention, being in subjects
        if mention.governor and mention.governor.relation in ("root", "conj", "parataxis")
    ]
    found = own[0] if own else max(main, key=lambda found: found[:2])[2] if main else None
    return found if found and (found.is_person or found.is_named or own) else None


def called_again(noun: Mention, options: Sequence[Being]) -> Being | None:
    """'the old man' is the only man in sight, unless somebody has been called so before."""
    if noun.node.lemma not in noun.tree.words["anybody"] or not noun.node.is_definite or noun.node.first("nmod", "acl"):
        return None
    alike = [being for being in options if being.is_person and being.gender == noun.gender]
    if len(alike) != 1 or any(not noun.words.isdisjoint(being.words) for being in options):
        return None
    last = alike[0].mentions[-1]
    return alike[0] if last.sentence == noun.sentence - 1 and last.is_subject and noun.is_subject else None


def only_one_of_its_gender(pronoun: Mention, options: Sequence[Being]) -> Being | None:
    """'she', where one woman is in sight, and nobody else who might be one has lately been a subject."""
    if pronoun.kind != PRONOUN or not pronoun.gender or pronoun.tree.words.does("give_nouns_a_gender"):
        return None
    in_sight = [being for being in options if pronoun.sentence - being.mentions[-1].sentence <= _IN_SIGHT]
    fitting = [being for being in in_sight if being.gender or being.mentions[-1].is_subject or being.is_named]
    return fitting[0] if len(fitting) == 1 and fitting[0].gender and not has_a_twin(fitting[0], options) else None


def has_a_twin(being: Being, options: Sequence[Being]) -> bool:
    """After 'the king and the bishop', 'he' is either."""
    last = being.mentions[-1].node
    joined = {*last.each("conj"), last.head if last.relation == "conj" else None}
    return not being.is_plural and any(other.mentions[-1].node in joined for other in options)


def _is_near(pronoun: Mention, other: Mention) -> bool:
    """An object is not its own clause's subject."""
    is_own_subject = other.is_subject and other.governor is pronoun.governor
    is_in_the_same_voice = other.node.is_quoted == pronoun.node.is_quoted
    return pronoun.sentence - other.sentence <= 1 and is_in_the_same_voice and not is_own_subject


def _is_the_topic(pronoun: Mention, other: Mention) -> bool:
    """The subject of the main clause before, if that has no object to be taken for it."""
    verb = other.governor
    is_main = verb is not None and (verb.head is None or other.sentence == pronoun.sentence)
    return other.is_subject and is_main and _is_near(pronoun, other) and verb is not None and not verb.first("obj")

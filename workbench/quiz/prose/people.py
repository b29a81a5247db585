"""Whether two people of a passage are surely two. A story may call one man 'the farmer' and 'the old man'."""

from workbench.quiz.prose.things import PERSON, Thing, side_by_side
from workbench.wh.tree import NOUNS, Node

_ARGUMENTS = ("nsubj", "obj", "iobj", "obl")
_UNLIKE = 0.5


def are_two(one: Thing, other: Thing, is_a_story: bool) -> bool:
    words = one.tree.words
    if any(_meet(a, b) for a, b in side_by_side(one, other)):
        return True
    if one.has_a_name and other.has_a_name:
        return True
    is_one_of_them = one.noun.has("Number=Plur") != other.is_plural
    if one.gender and other.gender and one.gender != other.gender and not words.does("give_nouns_a_gender"):
        return True
    if one.kind != other.kind:  # a person may speak for a body, and a body may go by its name or its kind
        return PERSON in (one.kind, other.kind) and not is_one_of_them and one.is_named == other.is_named
    if is_one_of_them:
        group = one if one.noun.has("Number=Plur") else other
        return (
            group.noun.lemma not in words["anybody_at_all"] and (one.likeness(other) or 0) < _UNLIKE + 0.2 * is_a_story
        )
    if one.is_named != other.is_named:  # "Hidesato" may be "the warrior"
        return _take_turns(one, other)
    if is_a_story and _are_told_apart(one, other):
        return True
    are_callings = not any(thing.is_named or thing.noun.lemma in words["anybody_at_all"] for thing in (one, other))
    return (are_callings and (is_a_story or (one.likeness(other) or 1) < _UNLIKE)) or _take_turns(one, other)


def _are_told_apart(one: Thing, other: Thing) -> bool:
    """A beast and a man; or two whom the narrator calls by different nouns within one sentence."""
    words = one.tree.words
    beasts = {thing.noun.lemma in words["animals"] | words["creatures"] for thing in (one, other)}
    are_vague = all(thing.noun.lemma in words["anybody_at_all"] for thing in (one, other))
    pairs = ((a, b) for a, b in side_by_side(one, other) if not (a.is_quoted or b.is_quoted))
    return len(beasts) > 1 or (not are_vague and any(a.upos in NOUNS and b.upos in NOUNS for a, b in pairs))


def _meet(one: Node, other: Node) -> bool:
    """As two parties to one act, in one list, or as an owner and what is owned."""
    are_parties = one.head is other.head and {one.relation, other.relation} <= set(_ARGUMENTS)
    are_parties &= one.head is not None and one.head.upos == "VERB" and one.relation != other.relation
    pairs = (one, other), (other, one)
    return are_parties or any(a.head is b and (a.relation == "conj" or a.label == "nmod:poss") for a, b in pairs)


def _take_turns(one: Thing, other: Thing) -> bool:
    """In a story, as speakers of whom one answers the other."""
    return one.being is not None and other.being in one.listeners

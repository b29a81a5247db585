"""Whether two people of a passage are surely two. A story may call one man 'the farmer' and 'the old man'."""

from workbench.quiz.prose.things import PERSON, Thing, side_by_side
from workbench.wh.tree import NOUNS, Node

_ARGUMENTS = ("nsubj", "obj", "iobj", "obl")
_UNLIKE, _UNLIKE_IN_A_STORY = 0.5, 0.7


def are_two(one: Thing, other: Thing, is_a_story: bool) -> bool:
    words, pairs = one.tree.words, list(side_by_side(one, other))
    differ_in_gender = one.gender and other.gender and one.gender != other.gender
    if (one.has_a_name and other.has_a_name) or (differ_in_gender and not words.does("give_nouns_a_gender")):
        return True
    if any(_meet(a, b) for a, b in pairs if a.upos in NOUNS and b.upos in NOUNS):
        return True
    if one.kind != other.kind:  # a body may be made of the people
        return any(thing.kind == PERSON and (thing.has_a_name or not thing.is_plural) for thing in (one, other))
    vague = [thing for thing in (one, other) if thing.is_vague]
    if one.is_plural != other.is_plural:  # he may be one of them
        is_unlike = (one.likeness(other) or 0) < (_UNLIKE_IN_A_STORY if is_a_story else _UNLIKE)
        return is_unlike and not any(thing.is_plural for thing in vague)
    if len(vague) > 1:
        return False
    if _is_a_beast(one) != _is_a_beast(other) and not (one.has_a_name or other.has_a_name):
        return not any(thing.noun.lemma in words["any_beast"] for thing in vague)
    if vague or one.has_a_name or other.has_a_name:  # "Hidesato" may be "the warrior"
        return (
            is_a_story and (any(_meet(a, b) for a, b in pairs) or other.being in one.listeners) and _recur(one, other)
        )
    return is_a_story or (one.likeness(other) or 1) < _UNLIKE or any(_meet(a, b) for a, b in pairs)


def _is_a_beast(thing: Thing) -> bool:
    return thing.is_an_animal and thing.noun.lemma not in thing.tree.words["people"]


def _meet(one: Node, other: Node) -> bool:
    """As two parties to one act, in one list, or as an owner and what is owned."""
    are_parties = one.head is other.head and {one.relation, other.relation} <= set(_ARGUMENTS)
    are_parties &= one.head is not None and one.head.upos == "VERB" and one.relation != other.relation
    pairs = (one, other), (other, one)
    return are_parties or any(a.head is b and (a.relation == "conj" or a.label == "nmod:poss") for a, b in pairs)


def _recur(*things: Thing) -> bool:
    """A noun that is used once is often just another word for somebody."""
    return all(len({node for _, node in thing.places if node.upos in NOUNS}) > 1 for thing in things)

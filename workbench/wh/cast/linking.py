"""Which earlier person or thing each mention stands for: a choice among those that agree with it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from workbench.learning.network import Decision, bucket
from workbench.wh.cast.mentions import CLITIC, FEMININE, MASCULINE, NAME, NEUTER, NOUN, PRONOUN, Mention
from workbench.wh.tree import Node

_IN_MIND = 60  # the beings last mentioned; this keeps the time in proportion to the text
_MAX_OPTIONS = 10
_MAX_BY_NAME = 4
_SHARING_A_SUBJECT = ("conj", "xcomp", "advcl", "parataxis")


@dataclass(eq=False)
class Being:
    """A person or a thing. `sureness` is the probability that its last mention is of what its last name was."""

    mentions: list[Mention] = field(default_factory=list)
    gender: str = ""
    is_plural: bool | None = None
    words: set[str] = field(default_factory=set)
    sorts: set[str] = field(default_factory=set)
    is_named: bool = False
    sureness: float = 1.0

    @property
    def is_person(self) -> bool:
        """Talking animals are."""
        return not self.sorts.isdisjoint(("person", "he or she", "speaker"))

    def agrees_with(self, mention: Mention) -> bool:
        is_of_number = None in (mention.is_plural, self.is_plural) or mention.is_plural == self.is_plural
        is_of_gender = not mention.gender or self.gender in ("", mention.gender)
        return is_of_number and is_of_gender and (mention.kind != PRONOUN or _may_be_called(mention, self))

    def add(self, mention: Mention, chance: float) -> None:
        self.sureness = chance * (self.sureness if mention.kind == PRONOUN else 1)
        self.mentions.append(mention)
        self.gender = self.gender or mention.gender
        self.is_plural = mention.is_plural if self.is_plural is None else self.is_plural
        self.words |= mention.words
        self.is_named |= mention.kind == NAME
        is_personal = mention.gender in (MASCULINE, FEMININE) and not mention.tree.words.does("give_nouns_a_gender")
        self.sorts.add("he or she" if mention.kind == PRONOUN and is_personal else mention.sort)


Chooser = Callable[[Mention, Sequence[Being], Decision], tuple[Being | None, float]]


def link(mentions: Iterable[Mention], choose: Chooser) -> Iterator[tuple[Mention, Being, float]]:
    """Each mention with its being, and the probability that this is the one that the text last named so."""
    in_mind: dict[Being, None] = {}  # the most recent last
    by_word: dict[str, list[Being]] = {}
    for mention in mentions:
        options = _options(mention, in_mind, by_word)
        being, chance = choose(mention, options, _decision(mention, options)) if options else (None, 1.0)
        if being is None:
            being, chance = Being(), float(mention.kind != PRONOUN)
        for word in sorted(mention.words - being.words):
            by_word.setdefault(word, []).append(being)
        being.add(mention, chance)
        in_mind.pop(being, None)
        in_mind[being] = None
        yield mention, being, being.sureness


def _options(mention: Mention, in_mind: dict[Being, None], by_word: dict[str, list[Being]]) -> list[Being]:
    recent = (being for being in islice(reversed(in_mind), _IN_MIND) if being.agrees_with(mention))
    if mention.kind == PRONOUN:
        return list(islice((being for being in recent if not _is_its_own_subject(mention, being)), _MAX_OPTIONS))
    namesakes = [being for word in sorted(mention.words) for being in by_word.get(word, [])[: -_MAX_BY_NAME - 1 : -1]]
    is_known = mention.node.is_definite and mention.sort
    people = islice((being for being in recent if being.is_person), _MAX_OPTIONS // 2 if is_known else 0)
    return list(dict.fromkeys((*(being for being in namesakes if being.agrees_with(mention)), *people)))


def _is_its_own_subject(pronoun: Mention, being: Being) -> bool:
    """In 'the king paid him', he is never the king."""
    is_an_object = pronoun.role in ("obj", "iobj", CLITIC) and not pronoun.node.has("Reflex=Yes")
    verb = pronoun.governor
    verbs = (verb, verb.head if verb and verb.relation in ("conj", "aux") and not verb.first("nsubj") else verb)
    return is_an_object and any(other.is_subject and other.governor in verbs for other in being.mentions[-3:])


def _may_be_called(pronoun: Mention, being: Being) -> bool:
    """Nobody calls a table "he", nor the king "it"."""
    if pronoun.gender == NEUTER:
        return "person" not in being.sorts or "animal" in being.sorts
    if pronoun.gender and not pronoun.tree.words.does("give_nouns_a_gender"):
        first = being.mentions[0]
        is_animate = being.sorts != {""} or (being.is_named and first.node.entity not in ("loc", "event"))
        return is_animate or first.node.upos == "ADJ" or (first.is_subject and _acts(first))
    return True


def _acts(subject: Mention) -> bool:
    verb, words = subject.governor, subject.tree.words
    return verb is not None and any(verb.lemma in words[kind] for kind in ("reporting", "wanting", "deeds", "thinking"))


def _decision(mention: Mention, options: Sequence[Being]) -> Decision:
    node = mention.node
    shared = [f"kind={mention.kind} {mention.role}", f"form={mention.kind} {mention.gender} {mention.is_plural}"]
    if mention.kind != PRONOUN:
        shared += [
            f"sort={mention.sort}",
            f"opens={_opening(node)}",
            f"modified={bool(node.first('amod', 'nmod', 'acl'))}",
        ]
    rows = [[f"{mention.kind} {name}" for name in _about(mention, being, rank)] for rank, being in enumerate(options)]
    return Decision(shared, rows)


def _opening(noun: Node) -> str:
    article = noun.first("det", "nummod")
    owner = any(child.label == "nmod:poss" for child in noun.children)
    return "owner" if owner else "the" if noun.is_definite else "a" if article else ""


def _role(mention: Mention) -> str:
    is_reflexive = mention.node.has("Reflex=Yes")
    return "self" if is_reflexive else "subject" if mention.is_subject else mention.role


def _about(mention: Mention, being: Being, rank: int) -> Iterator[str]:
    last, distance = being.mentions[-1], bucket(mention.sentence - being.mentions[-1].sentence)
    recent = [other for other in being.mentions[-4:] if mention.sentence - other.sentence < 3]
    sort = next((s for s in ("he or she", "person", "animal") if s in being.sorts), f"named={being.is_named}")
    yield f"rank={bucket(rank)}"
    yield f"distance={distance}"
    yield f"last={last.kind} {_role(last)} {min(distance, 2)}"
    yield f"sort={sort} {mention.is_plural}"
    yield f"gender={bool(mention.gender)} {being.gender == mention.gender}"
    yield f"mentions={bucket(len(being.mentions))}"
    yield f"recent={len(recent)} {sum(other.is_subject for other in recent)}"
    yield f"quoted={mention.node.is_quoted} {last.node.is_quoted}"
    yield f"tie={_role(mention)} {_tie(mention, recent)}"
    if mention.kind == PRONOUN:
        yield f"roles={_role(mention)} {_role(last)} {min(distance, 2)}"
        yield f"main={last.governor is not None and last.governor.head is None} {last.is_subject} {min(distance, 2)}"
        yield f"speaks={_speaks(mention)} {_speaks(last)}"
    else:
        shared = mention.words & being.words
        yield f"words={mention.node.lemma in being.words} {bool(shared)} {shared == mention.words} {being.is_named}"
        yield f"described={_is_described_alike(mention, being)} {bool(shared)} {_opening(mention.node)}"


def _speaks(mention: Mention) -> bool:
    verb = mention.governor
    return mention.is_subject and verb is not None and verb.lemma in mention.tree.words["saying"]


def _is_described_alike(mention: Mention, being: Being) -> str:
    own = _descriptions(mention)
    theirs = set().union(*(_descriptions(other) for other in being.mentions[:1] + being.mentions[-3:]))
    return "bare" if not own else "alike" if own <= theirs else "more" if not theirs else "otherwise"


def _descriptions(mention: Mention) -> set[str]:
    return {child.lemma for child in mention.node.each("amod", "compound", "nmod")} if mention.kind == NOUN else set()


def _tie(mention: Mention, recent: list[Mention]) -> str:
    """How the being's words in this sentence stand to the mention in the tree."""
    verb, above = _verb_over(mention), []
    while verb:
        above.append(verb)
        verb = verb.head
    own = next((n for n, verb in enumerate(above) if verb.first("nsubj") or verb.relation not in _SHARING_A_SUBJECT), 0)
    for other in reversed([other for other in recent if other.tree is mention.tree]):
        if other.governor in above:
            is_own = above.index(other.governor) <= own
            return f"{'own' if is_own else 'outer'} {'subject' if other.is_subject else 'other'}"
    return "beside" if any(other.tree is mention.tree for other in recent) else "none"


def _verb_over(mention: Mention) -> Node | None:
    node = mention.governor
    while node and node.head and node.upos != "VERB" and not node.first("cop"):
        node = node.head
    return node

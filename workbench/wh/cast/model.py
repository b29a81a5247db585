"""The model of a passage that the questions go by."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from workbench.asset_files import asset_path
from workbench.learning.network import Decision, Network
from workbench.wh.cast.linking import Being, Chooser, link
from workbench.wh.cast.mentions import (
    CLITIC,
    FEMININE,
    MASCULINE,
    NAME,
    NEUTER,
    PRONOUN,
    UNWRITTEN,
    Mention,
    mentions_of,
)
from workbench.wh.cast.speech import Quotation, doer_of, quotations_of
from workbench.wh.cast.things import (
    BY_ELIMINATION,
    BY_RULE,
    called_again,
    has_a_twin,
    only_one_of_its_gender,
    subject_before,
    thing_meant,
)
from workbench.wh.emotions import emotion_at
from workbench.wh.entities import is_year
from workbench.wh.tree import Node, Tree, is_exposition, share_of_facts

NETWORK = "models/prose-linking.npz"
SURE = 0.6
_OF_A_SPEAKER = 0.9
_LEAST_FOR_A_NOUN = 0.6
_OF_A_HERO = 4  # mentions
_TO_A_DATE = 50  # sentences of a story
_FACTS_IN_A_STORY = 1 / 4  # of its sentences
_OF_TODAY = "2000"
_PRESENT_FOR = 3  # sentences
_NAMES_CONSIDERED = 12  # mentions


class Reference(NamedTuple):
    mention: Mention
    being: Being
    chance: float


@cache
def _shipped() -> Network:
    return Network.load(asset_path(NETWORK))


def by_network(network: Network) -> Chooser:
    def choose(mention: Mention, options: Sequence[Being], decision: Decision) -> tuple[Being | None, float]:
        if mention.gender == NEUTER:  # LitBank has few things
            return thing_meant(mention, options)
        if not mention.sort and mention.kind != PRONOUN:
            is_known = mention.node.is_definite and mention.words <= options[0].words
            return (options[0], 1.0) if is_known else (None, 1.0)
        if mention.role == UNWRITTEN and (doer := subject_before(mention, options)):
            return doer, BY_RULE
        if someone := only_one_of_its_gender(mention, options):
            return someone, BY_ELIMINATION
        if someone := called_again(mention, options):
            return someone, BY_RULE
        (odds,) = network.weigh([decision])
        answer, chance = odds.ranked()[0]
        is_new = chance < (odds.values[0] if mention.kind == PRONOUN else _LEAST_FOR_A_NOUN)
        if mention.kind == PRONOUN and not mention.gender and chance < SURE:
            being, by_rule = thing_meant(mention, options)
            if being:
                return being, by_rule
        if is_new:
            return None, 1.0
        being = options[int(answer)]
        return being, chance / 2 if mention.kind == PRONOUN and has_a_twin(being, options) else chance

    return choose


def _asks(quotation: Quotation) -> bool:
    return any(node.word == "?" for part in quotation.turn() for nodes in part.parts.values() for node in nodes)


class Cast:
    def __init__(self, trees: Sequence[Tree], choose: Chooser | None = None) -> None:
        self.trees = trees
        self.references = [Reference(*found) for found in link(mentions_of(trees), choose or by_network(_shipped()))]
        self._by_node: dict[tuple[Node, bool], Reference] = {}
        for reference in self.references:
            self._by_node.setdefault((reference.mention.node, reference.mention.role == CLITIC), reference)
        self.quotations = quotations_of(trees, self.being_of)
        self._quotation_of = {n: q for q in self.quotations for nodes in q.parts.values() for n in nodes}
        self.tags = {quotation.tag[1]: quotation for quotation in reversed(self.quotations) if quotation.tag}
        for verb, quotation in self.tags.items():
            if quotation.speaker and (doer_of(verb) or verb).lemma not in trees[0].words["texts"]:
                quotation.speaker.sorts.add("speaker")
        self._mark_people()
        self._find_listeners()
        self._turns = Counter((q.speaker, _asks(q)) for q in self.quotations if not q.goes_on)
        felt = (emotion_at(tree, node) for tree in trees for node in tree.nodes if not node.is_quoted)
        self._feelings = Counter(self.being_of(e.feeler or doer_of(e.predicate) or e.predicate) for e in felt if e)

    def _find_listeners(self) -> None:
        """Where no tag and no answer tells: the only other person whom the narrator has just mentioned."""
        present: dict[int, set[Being]] = defaultdict(set)
        for mention, being, _ in self.references:
            if being.is_person and not mention.node.is_quoted:
                present[mention.sentence].add(being)
        for quotation in self.quotations:
            near = range(quotation.start - _PRESENT_FOR, quotation.end + 1)
            others = {being for number in near for being in present[number]} - {quotation.speaker}
            if quotation.listener is None and len(others) == 1:
                (quotation.listener,) = others

    def turns_of(self, speaker: Being, only_questions: bool) -> int:
        return self._turns[speaker, True] + (0 if only_questions else self._turns[speaker, False])

    def is_the_unnamed_hero(self, being: Being) -> bool:
        """A part of a story can be about a 'she' whom only an earlier part names. Then she can only be called so."""
        is_nameless = being.gender in (MASCULINE, FEMININE) and not being.words and len(being.mentions) >= _OF_A_HERO
        return is_nameless and being.mentions[0].sentence < 2 and not being.mentions[0].tree.states_a_fact

    def is_of_the_present(self, number: int) -> bool:
        """Whether the text around that sentence speaks of today, as news does, and not of history."""
        near = self.trees[max(number - _PRESENT_FOR, 0) : number + _PRESENT_FOR + 1]
        is_history = any(is_year(node) and node.word < _OF_TODAY for tree in near for node in tree.nodes)
        return not is_history and len(near) > 1 and is_exposition(near)

    @cached_property
    def is_a_story(self) -> bool:
        """The whole of it, beyond doubt: it has few facts, and still fewer dates."""
        dates = sum(is_year(node) for tree in self.trees for node in tree.nodes)
        return _TO_A_DATE * dates < len(self.trees) and share_of_facts(self.trees) < _FACTS_IN_A_STORY

    def feelings_of(self, being: Being | None) -> int:
        return self._feelings[being]

    def _mark_people(self) -> None:
        for mention, being, _ in self.references:
            if mention.kind != PRONOUN and mention.is_plural == mention.node.has("Number=Plur"):
                words, lemma = mention.tree.words, mention.node.lemma
                is_a_thing = (
                    not mention.sort
                    and mention.kind != NAME
                    and (lemma in words["objects"] or lemma in words["places"])
                )
                is_a_thing |= mention.node.entity == "loc" or (
                    not mention.sort and lemma in words["abstractions"] and mention.kind != NAME
                )
                mention.node.is_somebody = "speaker" in being.sorts if is_a_thing else being.is_person

    def reference(self, node: Node, of_a_clitic: bool = False) -> Reference | None:
        """Of a noun or a pronoun; of a verb, its unwritten subject's."""
        return self._by_node.get((node.origin or node, of_a_clitic))

    def is_a_party(self, node: Node) -> bool:
        """Whether it is the 'I' or the 'you' of speech that has been restated."""
        return node.origin is not None and node.upos == "PRON" and node.word in self.trees[0].words["speakers"]

    def meant_by(self, node: Node) -> tuple[Being | None, float]:
        if self.is_a_party(node):
            quotation, words = self.quotation_of(node), self.trees[0].words
            if quotation is None or node.word not in words["speaker"] | words["listener"]:
                return None, 0.0
            return (
                (quotation.speaker, _OF_A_SPEAKER)
                if node.word in words["speaker"]
                else (quotation.listener, quotation.sureness_of_listener)
            )
        found = self.reference(node)
        if found is None:
            return None, 0.0
        return found.being, found.chance if found.mention.kind == PRONOUN else 1.0

    def being_of(self, node: Node) -> Being | None:
        """None unless it is sure."""
        being, chance = self.meant_by(node)
        return being if chance >= SURE else None

    def unwritten_subject(self, verb: Node) -> Reference | None:
        found = self.reference(verb)
        return found if found and found.mention.role == UNWRITTEN else None

    def quotation_of(self, node: Node) -> Quotation | None:
        return self._quotation_of.get(node.origin or node)

    def names(self, being: Being, sentence: int) -> list[Mention]:
        """The mentions that could name it at that point, the latest first, and the narrator's before a speaker's."""
        end = bisect_right(being.mentions, sentence, key=lambda mention: mention.sentence)
        near = [*being.mentions[max(end - _NAMES_CONSIDERED, 0) : end][::-1], *being.mentions[:1]]
        named = [mention for mention in near if mention.kind != PRONOUN]
        return sorted(named, key=lambda m: (m.node.is_quoted, m.role == "vocative"))

"""What a draft is about and where that stands in its passage, as the features that rank it."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from workbench.learning.network import bucket
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.cast.linking import Being
from workbench.wh.cast.model import Cast
from workbench.wh.fitness import information
from workbench.wh.roles import role_of
from workbench.wh.tree import CONTENT, NOUNS, Node, content, is_exposition

_AROUND = 8  # sentences; a long text is judged a part at a time, as the passages that the rank is fitted on were


class Surroundings:
    """Of the passage's `number`th sentence."""

    def __init__(self, cast: Cast, number: int) -> None:
        self._cast, self._number = cast, number
        self.near = cast.trees[max(number - _AROUND, 0) : number + _AROUND + 1]
        self._tree = cast.trees[number]

    @cached_property
    def elsewhere(self) -> Counter[str]:
        """In how many other sentences each word is."""
        return Counter(lemma for tree in self.near if tree is not self._tree for lemma in tree.content_lemmas)

    @cached_property
    def genre(self) -> str:
        return "exposition" if is_exposition(self.near) else "story"

    @cached_property
    def of_the_sentence(self) -> list[str]:
        tree, number, count = self._tree, self._number, len(self._cast.trees)
        shared = sum(lemma in self.elsewhere for lemma in tree.content_lemmas) / max(len(tree.content_lemmas), 1)
        has_a_cause = any(role_of(tree, node) in ("cau", "prp") for node in tree.nodes if node.relation == "advcl")
        return [
            f"from the start={min(number, 3)}",
            f"from the end={min(count - number, 3)}",
            f"sentences={bucket(len(self.near))}",
            f"opens a paragraph={tree.opens_paragraph}",
            f"sentence words={min(len(tree.nodes) // 10, 6)}",
            f"central={int(4 * shared)}",
            f"has a cause={has_a_cause}",
        ]

    def features(self, asker: Asker, draft: Draft, way: str) -> list[str]:
        opening = opening_of(asker, draft)
        own = [*_of_the_answer(asker, draft), *self._of_the_question(asker, draft), *self.of_the_sentence]
        own += [f"way={way}", f"opening={opening}", f"way and opening={way} {opening}"]
        own += [f"way and size={way} {bucket(content(draft.answer))}", f"answer is new={self._novelty(draft.answer)}"]
        return ["any", *own]

    def _novelty(self, nodes: list[Node]) -> int:
        lemmas = [node.lemma for node in nodes if node.upos in CONTENT]
        return int(3 * sum(lemma not in self.elsewhere for lemma in lemmas) / max(len(lemmas), 1))

    def _of_the_question(self, asker: Asker, draft: Draft) -> Iterator[str]:
        yield f"words={min(draft.question.count(' ') // 3, 7)}"
        yield f"information={bucket(information(draft))}"
        yield f"topic={bucket(max((self.elsewhere[n.lemma] for n in draft.said if n.upos in NOUNS), default=0))}"
        yield f"character={bucket(max(map(_prominence, draft.beings), default=0))}"
        yield f"doubts={min(len(draft.doubts), 2)}"
        yield f"restated={asker.tree.source is not None} {asker.tree.is_speech}"
        if clause := draft.clause:
            verb = clause.predicate
            yield f"clause={verb.label} {clause.is_copular} {verb.is_passive}"
            yield f"negated={clause.is_negated} {clause.is_modal}"


def opening_of(asker: Asker, draft: Draft) -> str:
    """'who', 'how many'."""
    words = draft.question.lower().split()
    return " ".join(words[: 2 if words[0] in asker.words["open_with_two_words"] else 1])


def _prominence(being: Being) -> int:
    return len(being.mentions) if being.is_person else 0


def _of_the_answer(asker: Asker, draft: Draft) -> Iterator[str]:
    answer, head = draft.answer, draft.head
    role = role_of(draft.answered_in or asker.tree, head)
    being = asker.cast.reference(head)
    yield f"answer={head.relation} {role}"
    yield f"answer class={head.upos} {head.entity}"
    yield f"answer size={bucket(content(answer))}"
    yield f"answer opens={answer[0].upos} {head.is_definite}"
    yield f"answer has={' '.join(sorted({node.entity for node in answer} - {''})[:2])}"
    yield f"answer is a list={bool(head.first('conj'))}"
    yield f"answer is first mention={being is not None and being.being.mentions[0] is being.mention}"
    yield f"answer is a character={bucket(_prominence(being.being)) if being else None}"

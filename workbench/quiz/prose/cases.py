"""A passage's question with the structure that it was worded from."""

from dataclasses import dataclass
from functools import cached_property

from workbench.corpus import Question
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.tree import Node, Tree, content

_ENOUGH_WORDS = 4


@dataclass(frozen=True, eq=False)
class Case:
    """`way` is the key in `WAYS` of how it was asked."""

    question: Question
    asker: Asker
    draft: Draft
    way: str

    @property
    def tree(self) -> Tree:
        return self.draft.answered_in or self.asker.tree

    @property
    def sentence(self) -> int:
        return self.asker.number

    @cached_property
    def head(self) -> Node:
        """Of the answer."""
        tops = [node for node in self.draft.answer if node.head not in self.draft.answer and node.upos != "PUNCT"]
        return max(tops or self.draft.answer, key=lambda node: len(node.subtree()))

    @cached_property
    def preposition(self) -> str:
        """The one that the answer opens with."""
        is_inside = any(case in self.draft.answer for case in self.head.each("case") if case.index < self.head.index)
        return self.tree.preposition(self.head) if is_inside else ""

    @property
    def as_an_option(self) -> str:
        """The answer, without the capital that it had from opening its sentence."""
        answer, first = self.question.answer, self.draft.answer[0]
        opens_a_name = first.entity not in ("", "time", "val") and first.upos not in ("DET", "ADP")
        is_plain = answer.startswith(first.form) and first.form.istitle() and (first.origin or first).is_first
        return answer[0].lower() + answer[1:] if is_plain and first.upos != "PROPN" and not opens_a_name else answer

    @property
    def stands_by_itself(self) -> bool:
        """Options would not help with 'What did they throw at him?', nor with 'How did she feel?' in a whole story."""
        words, draft = self.tree.words, self.draft
        pronouns = [node for node in draft.said if self.asker.namer.is_a_pronoun(node) and node.relation != "nmod"]
        is_unanchored = any(node.word in self.question.question.rstrip("?").split() for node in pronouns)
        is_unanchored &= not any(being.is_person and being.words for being in draft.beings)
        has_no_moment = not any(
            node.upos in ("VERB", "SCONJ", "ADP") for node in draft.said if node is not self.head.head
        )
        is_one_of_many = self.way == "feeling" or (
            self.head.relation == "obl" and self.head.head and self.head.head.lemma in words["moving"]
        )
        return not is_unanchored and not (is_one_of_many and has_no_moment and content(draft.said) < _ENOUGH_WORDS)

    @property
    def is_of_a_subject(self) -> bool:
        return self.draft.clause is not None and self.draft.clause.subject is self.head

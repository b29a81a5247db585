"""A passage's question with the structure that it was worded from."""

from dataclasses import dataclass
from functools import cached_property

from workbench.corpus import Question
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.tree import Node, Tree


@dataclass(frozen=True)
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
    def is_of_a_subject(self) -> bool:
        return self.draft.clause is not None and self.draft.clause.subject is self.head

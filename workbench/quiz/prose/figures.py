"""Wrong figures: the passage's other years, numbers and times."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from workbench.corpus import Span
from workbench.quiz.offers import Distractor, Offer
from workbench.quiz.prose.cases import Case
from workbench.wh.entities import is_relative_time, is_time, is_year
from workbench.wh.phrases import is_whole, phrase, spelled
from workbench.wh.roles import role_of
from workbench.wh.tree import CONTENT, NOUNS, Node, Tree

_ABSURD, _ABSURD_OF_ANOTHER_THING, _ABSURD_AS_A_DURATION = 1000, 20, 6  # ratios
_LAST_HOUR = 24
_LONGEST_TIME = 7  # words


def _value(tree: Tree, node: Node) -> float | None:
    spelled_out = tree.words.tables["numbers"].get(node.word)
    digits = re.sub(r"[.,](?=\d{3}\b)", "", spelled_out or node.word).replace(",", ".")
    return float(digits) if node.upos == "NUM" and re.fullmatch(r"\d+(\.\d+)?", digits) else None


class Figure(NamedTuple):
    """The only year of an answer, or else its only number."""

    node: Node
    size: float
    answer: str
    place: Span

    def replaced(self, words: str) -> str:
        return self.answer[: self.place[0]] + words + self.answer[self.place[1] :]


def figure_in(case: Case) -> Figure | None:
    """None where the figure is not what is asked, or is only a bound."""
    numbers = [node for node in case.draft.answer if node.upos == "NUM" or is_year(node)]
    years, answer = [node for node in numbers if is_year(node)], case.as_an_option
    if len(years or numbers) != 1 or case.draft.reworded:
        return None
    (own,) = years or numbers
    is_asked = case.head is own or (own.head is case.head and case.way == "amount") or is_time(case.tree, case.head)
    size = float(own.word) if years else _value(case.tree, own)
    place = re.search(rf"(?<![\w.,]){re.escape(own.form)}(?!\w)", answer, re.IGNORECASE)
    is_open = any(node.word in case.tree.words["open_ended"] for node in case.draft.answer)
    is_open |= (
        case.tree.word(own.index + 2) in case.tree.words["open_ended"]
        and case.tree.nodes[own.index + 1].upos == "CCONJ"
    )
    return Figure(own, size, answer, place.span()) if is_asked and place and size and size > 1 and not is_open else None


def other_figures(case: Case, trees: Sequence[Tree]) -> Offer | None:
    figure = figure_in(case)
    if figure is None:
        return None
    distractors, size = [], figure.size
    is_an_hour = not is_year(figure.node) and role_of(case.tree, case.head) == "tmp"
    for number, tree, node in _like_figures(case, figure.node, trees):
        value = (float(node.word) if is_year(node) else _value(tree, node)) or 0
        limit = _absurd_ratio(case.tree, figure.node, node)
        is_sensible = 1 / limit < value / size < limit and (value % 1 == 0 or size % 1)
        if 1 < value != size and is_sensible and not (is_an_hour and value > _LAST_HOUR):
            are_in_figures = figure.node.word[0].isdigit() and node.word[0].isdigit()
            text = figure.replaced(node.form if are_in_figures else written_like(tree, figure.node, value))
            distractors.append(Distractor(text, _elsewhere(number, node.form), frozenset({value}), value))
    distractors.sort(key=lambda distractor: max(distractor.size / size, size / distractor.size))
    return Offer(figure.answer, distractors, size=size)


def _absurd_ratio(tree: Tree, own: Node, other: Node) -> int:
    """A figure that counts something else is believable only near the right one: no fire burns for 87 days."""
    counted, other_counted = _counted_by(own), _counted_by(other)
    if counted.lemma == other_counted.lemma:
        return _ABSURD
    return _ABSURD_AS_A_DURATION if counted.lemma in tree.words["times"] else _ABSURD_OF_ANOTHER_THING


def _counted_by(number: Node) -> Node:
    return number.head if number.head and number.relation == "nummod" else number


def _like_figures(case: Case, own: Node, trees: Sequence[Tree]) -> Iterator[tuple[int, Tree, Node]]:
    """Not one that the question has, nor another of the same phrase, as in '5 miles (8 km)'."""
    written = own.origin or own
    for number, tree in enumerate(trees):
        for node in tree.nodes:
            is_a_count = (
                node.upos == "NUM" and not is_year(node) and (node.entity != "time" or node.relation == "nummod")
            )
            is_alike = is_year(node) if is_year(own) else is_a_count
            is_beside = number == case.sentence and abs(node.index - written.index) < 5
            if (
                is_alike
                and not is_beside
                and not re.search(rf"\b{re.escape(node.word)}\b", case.question.question.lower())
            ):
                yield number, tree, node


def written_like(tree: Tree, model: Node, value: float) -> str:
    """In words among words, and in figures among figures."""
    in_words = [word for word, digits in tree.words.tables["numbers"].items() if float(digits) == value]
    if model.word[0].isdigit() or not in_words:
        return f"{value:.10g}"
    return in_words[-1] if _counted_by(model).has("Gender=Fem") else in_words[0]


def _elsewhere(sentence: int, words: str) -> str:
    return f"sentence {sentence + 1} says “{words}” of something else"


def other_times(case: Case, trees: Sequence[Tree]) -> Offer | None:
    """'in the morning', 'on Friday'. One of a neighbouring sentence may hold for this one too."""
    head = case.head
    if head.upos not in NOUNS or not is_time(case.tree, head) or role_of(case.tree, head) != "tmp":
        return None
    said = {node.lemma for node in case.draft.answer if node.upos in CONTENT}
    has_a_year, distractors = any(map(is_year, case.draft.answer)), []
    for number, tree in enumerate(trees):
        for node in tree.nodes if number != case.sentence else ():
            is_a_time = node.upos in NOUNS and is_time(tree, node) and role_of(tree, node) == "tmp"
            nodes = phrase(tree, node, brief=True) if is_a_time and not is_relative_time(tree, node) else []
            is_plain = all(n.upos not in ("PRON", "VERB") and n.word not in tree.words["pointers"] for n in nodes)
            is_apart = said.isdisjoint(n.lemma for n in nodes) and any(map(is_year, nodes)) == has_a_year
            if 1 < len(nodes) <= _LONGEST_TIME and is_whole(nodes, tree) and is_plain and is_apart:
                words = spelled(nodes)
                distractors.append(Distractor(words, _elsewhere(number, words), frozenset({node.lemma})))
    return Offer(case.as_an_option, distractors)

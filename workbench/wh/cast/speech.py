"""The passage's quotations, and who speaks each to whom."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from workbench.wh.cast.linking import Being
from workbench.wh.tree import Node, Tree

_NEAR = 4  # words between a quotation and its "she said"
_TURNS_APART = 2  # sentences
_OF_A_LISTENER = 0.75


@dataclass(eq=False)
class Quotation:
    """`parts` are its words in each sentence, by the sentence's number. `tag` is the verb of saying, with its own."""

    parts: dict[int, list[Node]] = field(default_factory=dict)
    tag: tuple[int, Node] | None = None
    speaker: Being | None = None
    listener: Being | None = None
    is_addressed: bool = False  # its own tag names the listener
    rest: "Quotation | None" = None  # what the speaker goes on to say, after the tag
    goes_on: bool = False  # it is the `rest` of another

    def turn(self) -> list["Quotation"]:
        return [self, *(self.rest.turn() if self.rest else ())]

    @property
    def sureness_of_listener(self) -> float:
        return 1.0 if self.is_addressed else _OF_A_LISTENER

    @property
    def start(self) -> int:
        return next(iter(self.parts))

    @property
    def end(self) -> int:
        return next(reversed(self.parts))


def quotations_of(trees: Sequence[Tree], being_of: Callable[[Node], Being | None]) -> list[Quotation]:
    """Only speech: a title or a term in quotation marks has no verb of saying, and answers nobody."""
    found: list[Quotation] = []
    for quotation in _quoted(trees):
        previous = found[-1] if found and quotation.start - found[-1].end <= _TURNS_APART else None
        quotation.tag = _tag(trees, quotation)
        shares_its_tag = previous is not None and previous.tag is not None and quotation.tag in (None, previous.tag)
        if previous and shares_its_tag and _goes_on(trees, previous, quotation):
            quotation.speaker, quotation.listener = previous.speaker, previous.listener
            previous.rest, quotation.goes_on, quotation.is_addressed = quotation, True, previous.is_addressed
        elif quotation.tag:
            _attribute(trees[quotation.tag[0]], quotation, quotation.tag[1], being_of)
        elif previous and quotation.start == previous.end + 1 and quotation.parts[quotation.start][0].index <= 1:
            quotation.speaker, quotation.listener = previous.listener, previous.speaker
        else:
            continue
        if previous and previous.speaker and quotation.speaker:
            _face(previous, quotation)
        found.append(quotation)
    return found


def _quoted(trees: Sequence[Tree]) -> Iterator[Quotation]:
    current = Quotation()
    for number, tree in enumerate(trees):
        for node in tree.nodes:
            if node.is_quoted:
                current.parts.setdefault(number, []).append(node)
            elif current.parts and not node.is_aside:
                yield current
                current = Quotation()
        if current.parts and not tree.ends_in_quotation:
            yield current
            current = Quotation()
    yield from [current] if current.parts else []


def _tag(trees: Sequence[Tree], quotation: Quotation) -> tuple[int, Node] | None:
    first, last = quotation.parts[quotation.start][0], quotation.parts[quotation.end][-1]
    before, after = trees[quotation.start], trees[quotation.end]
    is_led_into = before.word(first.index - 2) in (",", ":") or before.word(first.index - 1) in (",", ":")
    earlier = before.nodes[: first.index][::-1] if is_led_into else []
    has_ended = last.word == "." or after.word(last.index + 2) == "."
    later = after.nodes[last.index + 1 :][: 0 if has_ended else 2 * _NEAR]
    for number, nodes in ((quotation.start, earlier), (quotation.end, later)):
        for node in nodes:
            if node.is_quoted:
                break
            if node.lemma in trees[number].words["saying"] and node.upos != "NOUN":
                return number, node
    return None


def doer_of(verb: Node) -> Node | None:
    """Parsers take the king of "said the king" for an object."""
    subject = next((child for child in verb.each("nsubj") if not child.is_quoted), None)
    after = (child for child in verb.each("obj", "dep", "xcomp") if child.opening.index == verb.index + 1)
    lender = (
        verb.head if verb.relation in ("conj", "advcl", "xcomp") and verb.head and not verb.head.is_quoted else None
    )
    return subject or (doer_of(lender) if lender else None) or next((n for n in after if not n.is_quoted), None)


def _attribute(tree: Tree, quotation: Quotation, verb: Node, being_of: Callable[[Node], Being | None]) -> None:
    doer = doer_of(verb)
    speaker = being_of(doer or verb)
    is_a_thing = speaker is not None and not speaker.is_named and speaker.sorts == {""}
    quotation.speaker = None if is_a_thing and (doer is None or doer.upos == "PRON") else speaker
    for child in verb.each("obj", "iobj", "obl"):
        is_addressed = tree.preposition(child) in tree.words["addressing"] or child.relation != "obl"
        being = being_of(child) if is_addressed and child is not doer and not child.is_quoted else None
        if being and (being.is_person or "animal" in being.sorts):
            quotation.listener, quotation.is_addressed = being, True


def _goes_on(trees: Sequence[Tree], previous: Quotation, quotation: Quotation) -> bool:
    """'"No," she said. "Never."'"""
    assert previous.tag is not None
    number, verb = previous.tag
    is_after_its_words = number == previous.end and verb.index > previous.parts[number][-1].index
    opens_its_sentence = quotation.parts[quotation.start][0].index <= 1 and not trees[quotation.start].opens_paragraph
    return is_after_its_words and (quotation.start == number or (quotation.start == number + 1 and opens_its_sentence))


def _face(previous: Quotation, quotation: Quotation) -> None:
    if previous.speaker is quotation.speaker:
        quotation.listener = quotation.listener or previous.listener
    else:
        previous.listener = previous.listener or quotation.speaker
        quotation.listener = quotation.listener or previous.speaker

"""A clause as a sentence that stands by itself, with its people named."""

from workbench.language.forms import UnaskableError
from workbench.quiz.words import capitalised
from workbench.wh.asking.asker import Asker
from workbench.wh.clauses import Clause
from workbench.wh.phrases import Piece, spelled, without_loose_end
from workbench.wh.tree import Node

_LONGEST = 26  # words


def statement(asker: Asker, clause: Clause, gap: Node | None = None, filler: str = "", without: Node | None = None) -> str:
    """The `filler` takes the place of the phrase that `gap` heads. '' if it would not read well."""
    finite, is_of_subject = clause.verbs[0], gap is not None and gap is clause.subject
    if clause.flaw or clause.is_negated or finite.word.startswith("'") or asker.cast.reference(finite, of_a_clitic=True):
        return ""
    if clause.tree.is_speech or (clause.subject is None and is_of_subject):
        return ""
    doer = asker.doer(clause)
    try:
        subject = None if is_of_subject else asker.subject(clause)
    except UnaskableError:
        return ""
    nodes = without_loose_end(clause.remainder(gap or without, len(str(subject or filler).split()) + 1))
    rest = asker.namer.worded(nodes, subject.beings if subject else [doer] if doer else [])
    if rest.flaw or (subject and (subject.flaw or not subject.pieces)) or not _is_self_contained(asker, rest.pieces):
        return ""
    early = _count_before(finite, nodes)
    pieces: list[Piece] = [*rest.pieces[:early], finite, *rest.pieces[early:]]
    if gap and not is_of_subject:
        later = (n + 1 for n, node in enumerate(nodes) if n >= early and (node.index > gap.index > finite.index or node.index < finite.index))
        pieces.insert(next(later, len(pieces)), filler)
    text = spelled([filler if subject is None else str(subject), *pieces])
    return f"{capitalised(text)}." if text.count(" ") < _LONGEST else ""


def _count_before(finite: Node, nodes: list[Node]) -> int:
    """The adverbs and clitics that stand just before the verb."""
    early = [node for node in nodes[:3] if node.upos in ("ADV", "PART", "PRON") and 0 < finite.index - node.index <= 3]
    return len(early) if early == nodes[: len(early)] else 0


def _is_self_contained(asker: Asker, pieces: list[Piece]) -> bool:
    leaning = asker.words["pointers"] | asker.words["speakers"] | asker.words["here_and_now"]
    return not any(isinstance(piece, Node) and piece.word in leaning and piece.upos != "SCONJ" for piece in pieces)

"""A clause as a sentence that stands by itself, with its people named."""

from itertools import pairwise

from workbench.corpus.text import capitalised
from workbench.language.forms import UnaskableError
from workbench.quiz.offers import Offer
from workbench.quiz.prose.cases import Case
from workbench.quiz.prose.figures import figure_in
from workbench.wh.asking.asker import Asker
from workbench.wh.clauses import Clause
from workbench.wh.phrases import Piece, spelled, without_loose_end
from workbench.wh.tree import Node

_LONGEST = 26  # words


def true_and_false(case: Case, offer: Offer) -> Offer | None:
    """The clause with its answer, and with the most tempting distractor."""
    clause, head, wrong = case.draft.clause, case.head, offer.distractors[0]
    if clause is None or case.way not in ("phrase", "amount") or head.relation in ("nummod", "conj"):
        return None
    is_a_figure = figure_in(case) is not None or head.word in case.tree.words["months"]
    looks_back = clause.is_past and any(verb.lemma in case.tree.words["perfect"] for verb in clause.verbs[:-1])
    if looks_back or (clause.subject is not None and clause.subject.upos in ("ADJ", "NUM")):
        return None
    if not (head is clause.subject or head.head in clause.chain) or not (is_a_figure or _is_one_occasion(case, clause)):
        return None
    stranded = "" if case.preposition else case.tree.preposition(head)
    fillers = (case.asker.grammar.governed(stranded, text) if stranded else text for text in (offer.answer, wrong.text))
    true, false = (statement(case.asker, clause, head, filler) for filler in fillers)
    return Offer(true, [wrong._replace(text=false)]) if true and false else None


def _is_one_occasion(case: Case, clause: Clause) -> bool:
    """Another may have been glad too, or gone into the castle at some time; but only one gave the girl the bell."""
    words, verb = case.tree.words, clause.predicate
    said = [node for node in case.draft.said if node.upos in ("NOUN", "PROPN", "NUM")]
    is_particular = clause.is_past or any(node.upos == "PROPN" or node.is_definite for node in said)
    is_a_motion = verb.lemma in words["moving"] and not verb.first("obj")
    is_a_state = (
        clause.is_copular or verb.lemma in words["states"] | words["composing"] or verb.word in words["feelings"]
    )
    return is_particular and bool(said) and not (is_a_motion or is_a_state or case.draft.doubts)


def statement(
    asker: Asker, clause: Clause, gap: Node | None = None, filler: str = "", without: Node | None = None
) -> str:
    """The `filler` takes the place of the phrase that `gap` heads. '' if it would not read well."""
    finite, is_of_subject = clause.verbs[0], gap is not None and gap is clause.subject
    if (
        clause.flaw
        or clause.is_negated
        or finite.word.startswith("'")
        or asker.cast.reference(finite, of_a_clitic=True)
    ):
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
    if rest.doubts or (subject and subject.doubts):
        return ""  # a wrong guess at a pronoun would make a true statement false
    if not _is_complete(clause, nodes, gap or without):
        return ""
    early = _count_before(finite, nodes)
    pieces: list[Piece] = [*rest.pieces[:early], finite, *rest.pieces[early:]]
    if gap and not is_of_subject:
        later = (
            n + 1
            for n, node in enumerate(nodes)
            if n >= early and (node.index > gap.index > finite.index or node.index < finite.index)
        )
        pieces.insert(next(later, len(pieces)), filler)
    text = spelled([filler if subject is None else str(subject), *pieces])
    return f"{capitalised(text).removesuffix('.')}." if text.count(" ") < _LONGEST else ""


def deed(asker: Asker, clause: Clause) -> str:
    """'opened the gate'; '' unless it is a plain deed of the past that names all that it speaks of."""
    is_plain = clause.verbs == [clause.predicate] and clause.is_past and not (clause.flaw or clause.is_negated)
    nodes = without_loose_end(clause.remainder(None, _LONGEST // 4))
    is_plain &= len(nodes) > 1 and all(node.index > clause.predicate.index for node in nodes[:1])
    is_plain &= clause.predicate.lemma not in asker.words["states"] | asker.words["never_events"]
    is_plain &= not any(map(asker.namer.is_a_pronoun, nodes)) and _is_self_contained(asker, [*nodes])
    return spelled([clause.predicate, *nodes]) if is_plain else ""


def _is_complete(clause: Clause, nodes: list[Node], gap: Node | None) -> bool:
    """It is not cut off inside a phrase, lacks no condition, and has no date moved to where it dates another verb."""
    tree, finite = clause.tree, clause.verbs[0]
    said = [node for node in (finite, *nodes, *(gap.subtree() if gap else ())) if node.upos != "PUNCT"]
    following = tree.nodes[max(node.index for node in said) + 1 :][:1]
    is_cut = any(node.upos in ("ADP", "NOUN", "PROPN", "DET", "PRON") and node.relation != "mark" for node in following)
    is_cut |= any(_goes_on(node, said) for node in following)
    has_a_condition = not clause.is_past and clause.predicate.first("advcl") is not None
    is_moved = any(
        node.index < finite.index - 3
        for node in said
        if node not in (gap.subtree() if gap is clause.subject and gap else ())
    )
    has_an_inner_clause = any(node.upos == "VERB" and node not in clause.chain for node in nodes)
    lost_a_comma = any(
        b.index - a.index == 2 and tree.word(a.index + 1) == "," and b.upos != "ADP" for a, b in pairwise(nodes)
    )
    return not (is_cut or lost_a_comma or has_a_condition or (is_moved and has_an_inner_clause))


def _goes_on(following: Node, said: list[Node]) -> bool:
    """'led to the minister [resigning]', 'went on [to win]'."""
    verb = following.head if following.upos == "PART" and following.head else following
    is_a_purpose = verb.relation == "advcl" and any(node.relation == "obj" for node in said)
    return verb.upos == "VERB" and verb.relation != "conj" and not is_a_purpose


def _count_before(finite: Node, nodes: list[Node]) -> int:
    """The adverbs and clitics that stand just before the verb."""
    early = [node for node in nodes[:3] if node.upos in ("ADV", "PART", "PRON") and 0 < finite.index - node.index <= 3]
    return len(early) if early == nodes[: len(early)] else 0


def _is_self_contained(asker: Asker, pieces: list[Piece]) -> bool:
    leaning = asker.words["pointers"] | asker.words["speakers"] | asker.words["here_and_now"]
    return not any(isinstance(piece, Node) and piece.word in leaning and piece.upos != "SCONJ" for piece in pieces)

"""Whether the text itself states what a clause says, and whether the clause's tree can be trusted."""

from workbench.parsing.prose import BESIDE
from workbench.wh.checking import contradicts_the_words
from workbench.wh.roles import connector
from workbench.wh.tree import NOMINAL, Node, Tree, in_order

ISLAND = "the answer is inside a phrase that nothing can be taken out of"
NEGATED = "the clause is negated"
REPORTED = "the clause is reported speech, and not the text's own claim"
UNREAL = "the clause is not stated as a fact"
MISPARSED = "the tree of the clause is not sound"


def verbs_of(predicate: Node) -> list[Node]:
    helpers = [child for child in predicate.each("aux", "cop") if child.upos != "PART"]
    if predicate.first("cop"):
        return helpers
    return in_order([*helpers, predicate]) if predicate.upos in ("VERB", "AUX") else []


def enclosing_flaw(tree: Tree, predicate: Node) -> str:
    """Why what the clause says cannot be asked about as a fact."""
    if predicate.is_quoted or any(_is_a_tag(tree, child) for child in predicate.each("parataxis")):
        return REPORTED
    last = next((node for node in reversed(tree.nodes) if node.word in (".", "?", "!")), None)
    return UNREAL if last and last.word == "?" and not last.is_quoted else _flaw_of_place(tree, predicate)


def _is_doubted(tree: Tree, verb: Node) -> bool:
    """'She saw that he left' says that he left; 'she could not see that he left' may not."""
    return verb.has_word(tree.words["negations"] | tree.words["modals"]) or verb.relation == "xcomp"


def _is_tensed(predicate: Node) -> bool:
    return any(verb.is_finite for verb in verbs_of(predicate))


def _is_a_tag(tree: Tree, verb: Node) -> bool:
    """'The mill, she said, was old.'"""
    return verb.label != BESIDE and verb.lemma in tree.words["reporting"] and not verb.first("ccomp", "obj")


def _flaw_of_place(tree: Tree, predicate: Node) -> str:
    head = predicate.head
    if head is None:
        return ""
    outer = _flaw_of_place(tree, head) if head.is_quoted else enclosing_flaw(tree, head)
    if predicate.relation == "ccomp":
        is_a_result = tree.follows_a_degree(predicate)
        is_known = (
            head.lemma in tree.words["knowing"]
            and not predicate.has_word(tree.words["question_openers"])
            and not _is_doubted(tree, head)
        )
        is_a_fact = is_a_result or is_known or head.lemma in tree.words["occurring"]
        return outer if is_a_fact else REPORTED if _is_tensed(predicate) else outer or ISLAND
    if predicate.relation in ("conj", "parataxis"):
        if predicate.is_an_alternative:
            return UNREAL
        is_after_speech = head.lemma in tree.words["reporting"] and tree.mark_before(predicate) == ":"
        return REPORTED if (head.first("ccomp") and predicate.first("mark")) or is_after_speech else outer
    if predicate.relation == "advcl":
        kind = connector(tree, predicate)
        marks = "_".join(mark.word for mark in predicate.each("mark"))
        is_a_result = marks in tree.words["purposes_or_results"] and not predicate.has_word(tree.words["modals"])
        if is_a_result or tree.follows_a_degree(predicate):
            return outer
        is_past = any(verb.has("Tense=Past") or verb.has("Tense=Imp") for verb in verbs_of(predicate)[:1])
        return outer if kind in ("because", "although") or (kind == "when" and is_past) else UNREAL
    if predicate.label == "acl:relcl":
        while head.head and head.upos in NOMINAL and not head.first("cop"):
            head = head.head
        return REPORTED if enclosing_flaw(tree, head) == REPORTED else ""
    return ISLAND


def unsound(tree: Tree, predicate: Node, subject: Node | None, verbs: list[Node]) -> str:
    twice = any(len(predicate.each(*kind)) > 1 for kind in (("nsubj", "csubj"), ("obj",), ("cop",)))
    is_odd = subject is not None and (subject.upos not in (*NOMINAL, "ADJ", "X") or subject.is_aside)
    unknown = any(child.relation in ("dep", "orphan") and not child.is_aside for child in predicate.children)
    is_half_passive = verbs == [predicate] and any(child.label == "obl:agent" for child in predicate.children)
    start, end = sorted((subject.index if subject else predicate.index, verbs[0].index))
    is_odd |= subject is not None and subject.lemma in tree.words["times"] and bool(subject.first("conj", "appos"))
    is_odd |= any(verb.has("VerbForm=Fin") and tree.words.does("mark_the_person_on_verbs") for verb in verbs[1:])
    is_torn = any(node.word in (";", ":") and not node.is_aside for node in tree.nodes[start:end])
    is_torn |= subject is not None and subject.head is predicate and _has_a_break(tree, subject)
    is_told = predicate.first("ccomp", "xcomp") or (
        predicate.lemma not in tree.words["telling"] and any(not tree.preposition(c) for c in predicate.each("obj"))
    )
    is_direct = any(tree.mark_before(child) == ":" for child in predicate.each("ccomp"))
    is_inverted = subject is not None and subject.is_quoted and tree.word(subject.index + 1) in ("!", "?", ",")
    if (
        is_direct
        or is_inverted
        or (predicate.lemma in tree.words["speaking"] and not is_told and not predicate.is_passive)
    ):
        return REPORTED  # what was said stands elsewhere
    is_odd |= contradicts_the_words(tree, predicate, subject, verbs)
    return MISPARSED if twice or is_odd or unknown or is_half_passive or is_torn else ""


def _has_a_break(tree: Tree, noun: Node) -> bool:
    """A comma before a noun in its own phrase, other than between adjectives, shows that two phrases were joined."""
    before = tree.nodes[noun.opening.index : noun.index]
    return any(node.word == "," and tree.nodes[node.index - 1].relation not in ("amod", "conj") for node in before)

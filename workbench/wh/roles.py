"""Semantic roles, read off the tree: a0, a1, manner, time and place, and also duration, frequency, cause, purpose."""

from workbench.wh.entities import is_person, is_place, is_time
from workbench.wh.tree import Node, Tree

_COMPLETED_BY_TO = ("pedir", "dizer", "demorar", "take", "lead", "learn", "learnt", "want", "decide", "try", "begin")
_ONLY_OF_PLACE = ("behind", "beneath", "beside", "near", "inside")
_OF_MOTION = ("to", "from", "a", "para", "de", "por", "até")


def role_of(tree: Tree, node: Node) -> str:
    """Of a predicate's dependent; '' for none."""
    verb = node.head
    if verb is None:
        return ""
    if node.relation == "nsubj":
        is_presented = node.index > verb.index and not verb.first("obj") and verb.upos == "VERB"
        return "a1" if node.label.endswith("pass") or verb.first("cop") or is_presented else "a0"
    if is_agent(tree, node):
        return "a0"
    if node.relation == "advcl":
        return _of_clause(tree, node)
    if node.relation == "advmod":
        return _of_adverb(tree, node, verb)
    if node.relation == "obl" or (node.relation == "obj" and tree.preposition(node)):
        return of_phrase(tree, node, verb) or "a1" * (node.relation == "obj")
    return "a1" if node.relation in ("obj", "ccomp") else ""


def is_agent(tree: Tree, node: Node) -> bool:
    is_passive = node.head is not None and any(child.label == "aux:pass" for child in node.head.children)
    is_by = node.relation == "obl" and is_passive and tree.preposition(node) in ("by", "por")
    return (node.label == "obl:agent" or is_by) and not is_time(tree, node) and node.lemma not in tree.words["idioms"]


def connector(tree: Tree, clause: Node) -> str:
    """because, when, if or although, for a clause that opens with one."""
    first = clause.opening
    word, following = first.word, tree.word(first.index + 1)
    if first.head is not clause or first.relation not in ("mark", "advmod", "cc") or following == "of":
        return ""
    if kind := tree.words.connectors.get(f"{word}_{following}"):
        return kind
    has_subject = clause.first("nsubj") and not _is_infinitive(clause)
    if word == "for" and tree.is_set_off(clause) and has_subject:
        return "because"
    if word in ("as", "since") and tree.words.code == "en" and has_subject:  # of time, with a verb of action
        is_state = (
            clause.first("cop") or clause.lemma in tree.words["states"] or clause.has_word(("not", "can", "could"))
        )
        is_compared = following in ("is", "are", "was", "were", "did", "does") or (
            clause.head is not None and clause.head.upos != "VERB" and not tree.is_set_off(clause)
        )
        return "because" if is_state and not is_compared and following not in ("if", "though") else ""
    is_contrast = word in ("while", "enquanto") and (tree.is_set_off(clause) or not clause.has("Tense=Past"))
    return (
        "although"
        if is_contrast and (tree.is_set_off(clause) or not clause.first("aux", "cop"))
        else tree.words.connectors.get(word, "")
    )


def _is_infinitive(clause: Node) -> bool:
    return any(child.word == "to" for child in clause.each("mark"))


def _of_clause(tree: Tree, clause: Node) -> str:
    marks = [mark.word for mark in clause.each("mark")]
    if kind := connector(tree, clause):
        return {"because": "cau", "when": "tmp"}.get(kind, "")
    follows_verb = clause.head is not None and (clause.head.upos == "VERB" or clause.index < clause.head.index)
    if clause.head and (clause.head.lemma in _COMPLETED_BY_TO or tree.word(clause.opening.index + 1) == "além"):
        return ""
    if (marks in (["to"], ["para"], ["in", "to"]) and follows_verb) or marks == ["so", "that"]:
        return "prp"
    opening = " ".join(tree.word(clause.opening.index + n) for n in range(3))
    if (
        opening.startswith(("a fim de", "de modo a", "de forma a", "para que", "visando", "objetivando", "so as to"))
        and follows_verb
    ):
        return "prp"
    if marks == ["por"] and clause.head and f"{clause.head.lemma}_por" not in tree.words["governed"]:
        return "cau"
    is_a_gerund = tree.words.ends(clause.word, "gerund_endings") and not clause.first("nsubj", "aux", "cop")
    is_a_state = any(tree.words.ends(verb.word, "gerund_endings") for verb in clause.each("cop")) and not clause.first("nsubj")
    if not marks and (is_a_state or is_a_gerund and clause.lemma in tree.words["motives"] and clause.first("ccomp", "xcomp")):
        return "cau"
    if clause.word in ("using", "usando", "utilizando") and not marks:
        return "mnr"
    return "mnr" if marks == ["by"] else "tmp" if marks[:1] in (["depois"], ["antes"], ["após"]) else ""


def _of_adverb(tree: Tree, node: Node, verb: Node) -> str:
    if node.word in tree.words["of_cause"] and node.children:
        return "cau"
    if node.word in tree.words["frequencies"]:
        return "frq"
    if is_time(tree, node) or (node.word == "ago" and node.children):
        return "tmp"
    is_manner = node.word.endswith(("ly", "mente")) and node.word not in tree.words["links"] and verb.upos == "VERB"
    return "mnr" if is_manner and node.index > verb.index and node.word not in _NO_MANNER else ""


_NO_MANNER = frozenset(
    """only early mainly mostly largely partly entirely recently currently previously usually especially particularly
    respectively eventually immediately primarily approximately exclusively directly actually really daily annually
    principalmente actualmente atualmente recentemente geralmente normalmente somente respectivamente novamente
    exclusivamente obrigatoriamente praticamente precisamente exactamente imediatamente anteriormente""".split()
)


def of_phrase(tree: Tree, node: Node, verb: Node) -> str:
    words, preposition = tree.words, tree.preposition(node)
    parts = set(preposition.split()) | {node.word} if node.word in ("meio", "causa") else set(preposition.split())
    last = preposition.rpartition(" ")[2]
    if parts & words["of_cause"] and (node.word != "causa" or last == "por"):
        return "cau"
    if parts & words["of_means"] and (node.word != "meio" or last == "por"):
        return "mnr"
    if node.lemma in words["aims"] and last in ("with", "com", "for") and node.first("acl", "nmod"):
        return "prp"
    if (
        last == "para"
        and node.word.endswith(("ção", "mento"))
        and not is_place(tree, node)
        and verb.lemma not in words["moving"]
    ):
        return "prp"
    if node.lemma == "volta" and last == "por" and any(is_time(tree, child) for child in node.each("nmod")):
        return "tmp"
    if is_time(tree, node):
        if node.has_word(("every",)) or (node.has_word(("todos", "todas")) and not preposition):
            return "frq"
        is_measured = node.lemma in words["measures"] and any(
            n.index < node.index for n in node.children if n.relation == "nummod" or n.word in ("a", "an", "um", "uma")
        )
        if is_measured and tree.word(node.index + 1) in ("before", "after", "later", "earlier", "antes", "depois"):
            return ""
        if (
            is_measured
            and (parts & words["of_duration"] or not preposition)
            and not node.first("advmod")
            and (preposition or node.first("nummod"))
        ):
            return "dur"
        if is_measured and preposition in ("in", "em") and not node.is_definite:
            return ""  # "in three seconds"

        is_vague = (
            len(node.subtree()) < 4
            and node.entity != "time"
            and any(c.word in words["pointers"] for c in node.children)
        )
        return "tmp" if (not preposition or parts & words["of_time"]) and not is_vague else ""
    if preposition in ("during", "durante", "after", "após", "before") or (
        node.entity == "event" and last in ("in", "em")
    ):
        return "tmp" if node.upos != "PRON" and not is_person(tree, node) else ""
    if preposition in ("with", "com", "in", "em") and node.lemma in words["manners"]:
        return "mnr"
    if last in words["of_place"] and node.lemma not in words["idioms"] and not is_person(tree, node):
        moves = verb.lemma in words["moving"]
        if last in _OF_MOTION:
            return "loc" if moves and (is_place(tree, node) or node.upos == "PROPN") else ""
        if (last in ("on", "upon", "under") and node.word not in words["places"] and not moves) or (
            last == "into" and not moves and node.upos == "NOUN" and verb.lemma not in words["deeds"]
        ):
            return ""  # "war on France"
        is_a_body = last in ("at", "em") and node.form[:1].isupper() and node.lemma.removesuffix("s") in words["bodies"]
        return (
            "loc"
            if is_place(tree, node) or is_a_body or last in _ONLY_OF_PLACE or (moves and node.upos == "PROPN")
            else ""
        )
    return ""

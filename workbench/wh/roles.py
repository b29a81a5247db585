"""Semantic roles, read off the tree: a0, a1, manner, time and place, and also duration, frequency, cause, purpose."""

from workbench.wh.entities import is_person, is_place, is_time
from workbench.wh.tree import Node, Tree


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
        return of_phrase(tree, node, verb) or ("a1" if node.relation == "obj" else "")
    return "a1" if node.relation in ("obj", "ccomp") else ""


def is_agent(tree: Tree, node: Node) -> bool:
    is_passive = node.head is not None and any(child.label == "aux:pass" for child in node.head.children)
    is_by = node.relation == "obl" and is_passive and tree.preposition(node) in tree.words["by"]
    return (
        (node.label == "obl:agent" or is_by)
        and not is_time(tree, node)
        and node.lemma not in tree.words["idioms"]
        and node.opening.upos != "NUM"
        and tree.nodes[node.index - 1].entity != "time"
    )


def connector(tree: Tree, clause: Node) -> str:
    """because, when, if or although, for a clause that opens with one."""
    first, words = clause.opening, tree.words
    word, following = first.word, tree.word(first.index + 1)
    if (
        first.head is not clause
        or first.relation not in ("mark", "advmod", "cc")
        or following in words["no_clause_after"]
    ):
        return ""
    if kind := words.connectors.get(f"{word}_{following}"):
        return kind
    has_subject = clause.first("nsubj") and not any(mark.upos == "PART" for mark in clause.each("mark"))
    if word in words["loose_reasons"] and tree.is_set_off(clause) and has_subject:
        return "because"
    if word in words["reasons_or_times"] and has_subject:
        return "because" if _is_a_reason(tree, clause) else ""
    is_contrast = word in words["contrasts"] and (tree.is_set_off(clause) or not clause.has("Tense=Past"))
    if is_contrast and (tree.is_set_off(clause) or not clause.first("aux", "cop")):
        return "although"
    return words.connectors.get(word, "")


def _is_a_reason(tree: Tree, clause: Node) -> bool:
    """'as' and 'since' give one with a state. With an action they tell a time, and with half a clause they compare."""
    words, first, main = tree.words, clause.opening, clause.head or clause
    is_state = clause.first("cop") or clause.lemma in words["states"] or clause.has_word(words["inabilities"])
    is_whole = clause.first("cop", "obj", "xcomp", "ccomp", "expl") or (clause.upos == "VERB" and clause.first("aux"))
    is_compared = tree.nodes[first.index + 1].upos in ("AUX", "SCONJ") or not is_whole
    is_compared |= (
        not tree.is_set_off(clause)
        and main.index < clause.index
        and (
            main.upos != "VERB"
            or any(tree.word(first.index - n) in words["comparisons"] | words["degrees"] for n in range(1, 9))
        )
    )
    is_a_start = first.word in words["limits"] and main.has("VerbForm=Part") and not main.is_passive
    return bool(is_state) and not is_compared and not is_a_start


def _of_clause(tree: Tree, clause: Node) -> str:
    words, main, start = tree.words, clause.head or clause, clause.opening.index
    marks = "_".join(mark.word for mark in clause.each("mark"))
    if kind := connector(tree, clause):
        return {"because": "cau", "when": "tmp"}.get(kind, "")
    is_a_degree = any(tree.word(start - n) in words["sufficing"] for n in range(1, 5))
    if is_a_degree or main.lemma in words["completed_by_a_verb"] or tree.opens_with(start, words["no_purposes"]):
        return ""
    if marks in words["purposes_or_results"] and not clause.has_word(words["modals"]):
        return ""
    if marks in words["purposes"] and any(node.word in words["where"] for node in clause.subtree()[:4]):
        return ""  # "went to where she sat"
    if (
        marks in words["purposes"]
        and len(marks.split("_")) == 1
        and any(v.has("Mood=Ind") for v in clause.each("aux", "cop"))
    ):
        return ""
    if marks in words["purposes"] or tree.opens_with(start, words["purpose_phrases"]):
        return "prp" if main.upos == "VERB" or clause.index < main.index else ""
    if marks in words["cause_marks"] and f"{main.lemma}_{marks}" not in words["governed"]:
        return "cau" if clause.first("aux", "cop", "obj", "obl", "xcomp") else ""
    if not marks and _is_a_motive(tree, clause):
        return "cau"
    if marks in words["means_marks"] or (
        not marks and clause.lemma in words["using"] and words.ends(clause.word, "gerund_endings")
    ):
        return "mnr"
    return "tmp" if marks.partition("_")[0] in words["time_marks"] else ""


def _is_a_motive(tree: Tree, clause: Node) -> bool:
    """'fearing that it would rain', 'being hungry'."""
    verb = clause.first("cop") or clause
    is_a_gerund = tree.words.ends(verb.word, "gerund_endings") and not clause.first("nsubj", "aux")
    is_inner = verb is not clause or (verb.lemma in tree.words["motives"] and clause.first("ccomp", "xcomp"))
    return is_a_gerund and bool(is_inner)


def _of_adverb(tree: Tree, node: Node, verb: Node) -> str:
    if node.word in tree.words["of_cause"] and node.children:
        return "cau"
    if node.word in tree.words["frequencies"]:
        return "frq"
    if is_time(tree, node) or (node.word in tree.words["ago"] and node.children):
        return "tmp"
    words = tree.words
    is_manner = words.ends(node.word, "adverb_endings") and node.word not in words["links"] and verb.upos == "VERB"
    return "mnr" if is_manner and node.index > verb.index and node.word not in words["no_manners"] else ""


def of_phrase(tree: Tree, node: Node, verb: Node) -> str:
    words, preposition = tree.words, tree.preposition(node)
    parts, last = set(preposition.split()), preposition.rpartition(" ")[2]
    parts.add(f"{last}_{node.word}")  # 'por causa de'
    is_governed = f"{verb.lemma}_{preposition}" in words["governed"] and preposition in words["receiving"]
    if parts & (words["than"] - words["as"]) or (is_governed and is_time(tree, node)):
        return ""
    if parts & words["of_cause"]:
        return "cau"
    if parts & words["of_means"] or (preposition in words["of_manner"] and node.lemma in words["manners"]):
        return "mnr"
    is_a_process = last in words["purposes"] and words.ends(node.word, "process_endings") and not is_place(tree, node)
    is_a_process &= node.opening.index == 0 or tree.nodes[node.opening.index - 1].upos not in ("NOUN", "ADJ")
    is_an_aim = node.lemma in words["aims"] and last in words["of_aims"] and node.first("acl", "nmod")
    if is_an_aim or (is_a_process and verb.lemma not in words["moving"]):
        return "prp"
    if parts & words["of_rough_times"] and any(is_time(tree, child) for child in node.each("nmod")):
        return "tmp"
    if is_time(tree, node):
        return _of_a_time(tree, node, preposition)
    if f"{verb.lemma}_{preposition}" in words["places_of_verbs"] and not is_person(tree, node):
        return "loc"
    if preposition in words["of_events"] or (node.entity == "event" and last in words["containing"]):
        is_solid = node.lemma in words["objects"] or is_place(tree, node)
        if is_solid and node.lemma not in words["happenings"]:
            return "loc" if preposition in words["in_front_of"] else ""
        return "tmp" if node.upos != "PRON" and not is_person(tree, node) else ""
    is_somewhere = last in words["of_place"] and node.lemma not in words["idioms"] and not is_person(tree, node)
    return "loc" if is_somewhere and _is_a_place(tree, node, verb, last) else ""


def _of_a_time(tree: Tree, node: Node, preposition: str) -> str:
    words, parts = tree.words, set(preposition.split())
    if node.has_word(words["every"]) and not preposition:
        return "frq"
    counts = [child for child in node.children if child.relation == "nummod" or child.word in words["one"]]
    is_a_date = not preposition and len(node.subtree()) < 4 and node.index < (node.head or node).index  # "One day he…"
    if node.lemma in words["measures"] and not is_a_date and any(count.index < node.index for count in counts):
        if any(tree.word(node.index + n) in words["offsets"] | words["relative_times"] for n in (1, 2)):
            return ""
        if not node.first("advmod") and (parts & words["of_duration"] if preposition else node.first("nummod")):
            return "dur"
        if preposition in words["containing"] and not node.is_definite:
            return ""  # "in three seconds"
    is_vague = len(node.subtree()) < 4 and node.entity != "time" and node.has_word(words["pointers"])
    return "tmp" if (not preposition or parts & words["of_time"]) and not is_vague else ""


def _is_a_place(tree: Tree, node: Node, verb: Node, preposition: str) -> bool:
    words = tree.words
    moves = verb.lemma in words["moving"]
    if preposition in words["directions"]:
        return moves and (is_place(tree, node) or node.upos == "PROPN")
    if not moves and preposition in words["figurative"] and node.word not in words["places"]:
        return False  # "war on France"
    if not moves and preposition in words["of_change"] and node.upos == "NOUN" and verb.lemma not in words["deeds"]:
        return False
    happens = {verb.lemma, *(f"{verb.lemma}_{thing.word}" for thing in verb.each("obj"))} & words["taking_place"]
    is_concrete = node.is_definite and not words.ends(node.lemma, "process_endings") and not node.first("nmod")
    if happens and is_concrete and node.lemma not in words["happenings"] and preposition in words["containing"]:
        return True
    is_a_body = preposition in words["of_bodies"] and node.form[:1].isupper()
    is_a_body &= node.lemma.removesuffix("s") in words["bodies"]
    return (
        is_place(tree, node) or is_a_body or preposition in words["only_of_place"] or (moves and node.upos == "PROPN")
    )

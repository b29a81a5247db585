"""Cutting phrases out of the tree at the edges of constituents, and spelling them."""

from collections.abc import Collection, Sequence

from workbench.wh.tree import NOMINAL, NOUNS, Node, Tree, balanced, content, in_order, trimmed

Piece = Node | str
_NEVER_INSIDE = ("parataxis", "discourse", "vocative", "dislocated", "list")
_OF_A_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "expl", "obl", "cc", "ccomp")
_NEVER_BEFORE_THE_ARTICLE = ("det", "amod", "nmod", "obl", "compound")
_SHORT, _LONG = 6, 12  # words


def phrase(tree: Tree, node: Node, without: Collection[Node] = (), brief: bool = False) -> list[Node]:
    """The node with what is needed to say it. `brief` leaves out even the clauses that restrict it."""
    found = [node]
    for parent in found:
        found += [c for c in parent.children if c not in without and not c.is_aside and _belongs(tree, c, brief)]
    nodes = trimmed(in_order(found))
    if not brief and len(nodes) > _LONG + 6 * node.is_definite and node.upos in NOUNS:
        shorter = phrase(tree, node, without, brief=True)
        return shorter if (len(shorter) > 3 and shorter[-1].upos != "VERB") or node.upos == "PROPN" else nodes
    return nodes


def _belongs(tree: Tree, child: Node, brief: bool) -> bool:
    if child.head and child.head.upos in NOMINAL and child.index > child.head.index and not child.children:
        is_stressed = child.has("Reflex=Yes") and child.relation != "expl" and not child.head.first("cop")
        if is_stressed or (child.word in tree.words["floating"] and not child.head.first("cop")):
            return False  # "the king himself", "the boys all"
    if child.head and child.head.upos in NOUNS and child.relation in _NEVER_BEFORE_THE_ARTICLE:
        articles = [article for article in child.head.each("det") if article.word in tree.words["articles"]]
        is_outside = bool(articles) and child.index < articles[-1].index and not child.head.first("cop")
        if is_outside and child.word not in tree.words["predeterminers"] and child.word not in tree.words["articles"]:
            return False
    if child.relation in ("acl", "advcl"):
        return not tree.is_set_off(child) and not (brief and child.label == "acl:relcl")
    if child.relation in ("appos", "nmod", "amod", "obl") and child.head and child.index > child.head.index:
        is_in_a_name = child.entity != "" and child.entity == child.head.entity and not child.opens_entity
        return is_in_a_name or not tree.is_set_off(child)
    if child.relation == "conj" and child.head and child.head.upos in ("NOUN", "PROPN"):
        if child.upos in ("VERB", "AUX") or child.first("nsubj", "cop"):  # a clause, attached too low
            return False
        later = [other for other in child.head.each("conj") if other.index >= child.index]
        return not tree.is_set_off(child) or len(later) > 1 or any(node.upos == "CCONJ" for node in child.subtree())
    if child.relation == "conj" and child.first("nsubj") and child.head and child.head.relation == "advcl":
        return not tree.is_set_off(child)
    if child.relation == "advmod" and child.head and child.head.upos in NOUNS and _opens(child, child.head):
        return child.word not in tree.words["links"] or bool(child.head.first("cop"))
    return child.relation not in _NEVER_INSIDE


def predicate_phrase(tree: Tree, node: Node) -> list[Node]:
    """What follows 'is', without the clause that hangs from the same word."""
    copula = node.first("cop")
    own = [c for c in node.children if c.relation in _OF_A_CLAUSE or (copula and c.index < copula.index)]
    own = [c for c in own if not (c.relation == "obl" and c.index > node.index and not tree.is_set_off(c))]
    own += [c for c in node.each("conj") if c.upos in ("VERB", "AUX") or c.first("cop", "nsubj")]
    own += [c for c in node.each("advmod") if c.word in tree.words["links"] or (node.upos in NOUNS and _opens(c, node))]
    found = [node]
    for parent in found:
        found += [c for c in parent.children if c not in own and not c.is_aside and _belongs(tree, c, False)]
    return trimmed(in_order(found))


def _opens(adverb: Node, noun: Node) -> bool:
    return any(adverb.index < article.index for article in noun.each("det"))


def noun_alone(tree: Tree, noun: Node) -> list[Node]:
    """The noun phrase, without its preposition, its clauses, and the clause of which it is the predicate."""
    copula = noun.first("cop")
    apart = noun.each("acl", "advmod", *_OF_A_CLAUSE) + [c for c in noun.children if copula and c.index < copula.index]
    end = min((child.index for child in noun.each("acl") if child.index > noun.index), default=len(tree.nodes))
    apart += [child for child in noun.each("conj") if child.index > end]
    return without_preposition(phrase(tree, noun, apart, brief=True), noun)


def is_clear(noun: Node) -> bool:
    """Whether a noun says what it is without its relative clause."""
    return noun.upos == "PROPN" or (noun.upos == "NOUN" and bool(noun.first("amod", "nmod", "compound", "nummod")))


def short_answer(tree: Tree, head: Node, nodes: list[Node]) -> list[Node]:
    """A name without its titles; a noun phrase without what only adds detail to it."""
    if tree.listed and nodes and (nodes[0] is tree.listed[0] or tree.listed[0].index == nodes[-1].index + 2):
        return tree.listed
    if head.upos not in NOUNS or head.first("conj"):
        return nodes
    if spelled_out := after_a_colon(tree, head):
        return phrase(tree, spelled_out, brief=True) or nodes
    if name := personal_name(tree, head):
        return name
    last = (
        next((c for c in reversed(head.each("nmod", "advmod")) if c.subtree()[-1] is nodes[-1]), None)
        if nodes
        else None
    )
    is_a_circumstance = last and (last.lemma in tree.words["idioms"] or last.lemma in tree.words["measures"])
    if (
        last
        and is_a_circumstance
        and last.index > head.index
        and tree.preposition(last) not in tree.words["of"]
        and not last.first("nmod")
    ):
        return trimmed([node for node in nodes if node.index < last.opening.index])  # "coca leaves [for centuries]"
    details = [node for node in nodes if node.index > head.index and node.relation in ("acl", "nmod", "advcl")]
    for detail in details:
        shorter = trimmed([node for node in nodes if node.index < detail.opening.index])
        is_needed = detail.lemma in tree.words["naming"] or (detail.head is not None and detail.head.is_definite)
        is_needed |= detail.relation == "nmod" and tree.preposition(detail) not in tree.words["of_details"]
        is_named = detail.entity and not detail.opening.opens_entity and detail.opening.entity
        if (
            not is_needed
            and not is_named
            and content(shorter) >= 2
            and shorter[-1].upos != "VERB"
            and len(nodes) > _SHORT
        ):
            return shorter
    return nodes


def after_a_colon(tree: Tree, noun: Node) -> Node | None:
    """'wind', in 'one force: wind'."""
    return next((c for c in noun.each("appos") if c.upos in NOUNS and tree.mark_before(c) == ":"), None)


def personal_name(tree: Tree, head: Node) -> list[Node]:
    """'Ana Reis', from 'the poet Ana Reis'; nothing where there is no name."""
    close = [c for c in head.each("appos", "flat") if not tree.is_set_off(c) and c.entity == "per"]
    bearer = head if head.entity == "per" and head.upos == "PROPN" else next(iter(close), None)
    if bearer is None:
        return []
    start = end = bearer.index
    while start and not tree.nodes[start].opens_entity and tree.nodes[start - 1].entity == "per":
        start -= 1
    while tree.word(end + 1) and tree.nodes[end + 1].entity == "per" and not tree.nodes[end + 1].opens_entity:
        end += 1
    beside = [
        tree.nodes[n] for n in (start - 1, end + 1) if tree.word(n) and tree.word(n) not in tree.words["callings"]
    ]
    is_whole_name = not any(node.upos == "PROPN" or (node.form.istitle() and not node.is_first) for node in beside)
    is_whole_name &= not (start == end and start and tree.nodes[start - 1].form.istitle())  # "Little Boy Blue"
    is_whole_name &= not (bearer is head and head.first("det") and not tree.words.does("put_articles_before_names"))
    start -= any(article.index == start - 1 and article.has("Definite=Def") for article in bearer.each("det"))
    return trimmed([n for n in tree.nodes[start : end + 1] if n.word != "'s"]) if is_whole_name else []


def without_preposition(nodes: list[Node], head: Node) -> list[Node]:
    cases = [part for case in head.each("case") if case.index < head.index for part in case.subtree()]
    return trimmed([node for node in nodes if node not in cases]) or nodes


def without_loose_end(nodes: list[Node]) -> list[Node]:
    """Without a last word that leads on to something left out."""
    while nodes and (
        nodes[-1].upos in ("SCONJ", "CCONJ", "DET") or _names_nothing(nodes[-1]) or nodes[-1].has("PronType=Rel")
    ):
        nodes = trimmed(nodes[:-1])
    nodes = (
        trimmed(nodes[1:])
        if nodes and nodes[0].upos == "CCONJ" and not nodes[0].has("ConjType=Cmp") and nodes[0].index < 2
        else nodes
    )
    return trimmed(nodes[:-1]) if nodes and nodes[-1].relation == "case" and nodes[-1].upos == "ADP" else nodes


def _names_nothing(last: Node) -> bool:
    """'a dog called'."""
    return last.relation == "acl" and any(child.index > last.index for child in last.each("xcomp", "obj"))


def is_whole(nodes: list[Node], tree: Tree) -> bool:
    """Whether nothing but asides and punctuation is missing from the middle."""
    inside = tree.nodes[nodes[0].index : nodes[-1].index + 1]
    return all(node.is_aside or node.upos == "PUNCT" or node in nodes for node in inside)


def spelled(pieces: Sequence[Piece]) -> str:
    """With the text's own spacing, and no mark whose other half or whose reason was cut away."""
    text, previous = "", None
    kept = [piece for n, piece in enumerate(pieces) if piece != "" and not _is_stray(pieces, n)]
    for piece in kept:
        if isinstance(piece, str):
            text, previous = f"{text} {piece}", None
            continue
        follows = previous is not None and previous.index == piece.index - 1
        is_glued = previous is not None and (piece.is_glued if follows else piece.word in (",", "'s"))
        text, previous = text + ("" if is_glued else " ") + _cased(piece), piece
    return balanced(text)


def _is_stray(pieces: Sequence[Piece], position: int) -> bool:
    piece = pieces[position]
    if isinstance(piece, str) or piece.word not in (",", ";", ":", ".", "!", "—", "–", "--", "..."):
        return False
    before, after = pieces[position - 1 : position], pieces[position + 1 : position + 2]
    is_inside = [getattr(p, "index", None) for p in (*before, *after)] == [piece.index - 1, piece.index + 1]
    joins_a_list = piece.word != "," or (piece.head is not None and _is_in_a_list(piece.head))
    return not (is_inside and joins_a_list)


def _is_in_a_list(node: Node) -> bool:
    return node.relation in ("conj", "amod") or node.entity in ("time", "loc") or bool(node.first("conj", "amod"))


def _cased(node: Node) -> str:
    if not node.is_first and (node.upos != "DET" or node.entity or node.is_quoted):
        return node.form
    is_a_name = node.upos == "PROPN" or (
        node.entity in ("per", "org", "loc", "misc", "event") and node.upos not in ("DET", "ADP")
    )
    is_plain = node.form[1:] == node.word[1:] and node.form != "I"
    return node.word if is_plain and not is_a_name else node.form

"""Splitting a long sentence: what a participle or a gerund says is restated as a simple sentence of its own."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.language.forms import Tense, UnaskableError
from workbench.wh.cast.model import Cast
from workbench.wh.clauses import clause_of, nearest_clause
from workbench.wh.entities import is_person, is_time
from workbench.wh.facts import enclosing_flaw
from workbench.wh.grammar import Grammar
from workbench.wh.phrases import is_whole, noun_alone, phrase
from workbench.wh.roles import role_of
from workbench.wh.tree import NOUNS, Node, Tree, trimmed


def restatements(tree: Tree, grammar: Grammar, cast: Cast) -> Iterator[Tree]:
    for verb in tree.nodes:
        if verb.upos != "VERB" or verb.is_aside or verb.is_quoted:
            continue
        try:
            if verb.label in ("acl", "advcl") and verb.head and not verb.first("nsubj", "aux", "cop"):
                restated = _reduced_clause(tree, verb, verb.head, grammar)
            else:
                restated = _without_its_subject(tree, verb, grammar, cast)
        except UnaskableError:
            continue
        if restated:
            yield restated


def _reduced_clause(tree: Tree, verb: Node, head: Node, grammar: Grammar) -> Tree | None:
    """'a law passed in 1975' -> 'the law was passed in 1975'; 'Ana left, taking the key' -> 'Ana took the key'."""
    is_gerund = tree.words.ends(verb.word, "gerund_endings") and not verb.has("VerbForm=Fin")
    marks = [child.word for child in verb.each("mark")]
    main = nearest_clause(tree, head)
    if main is None or enclosing_flaw(tree, main.predicate) or not verb.first("obj", "obl", "xcomp"):
        return None
    tense: Tense = "past" if main.is_past else "present"
    if main.is_modal and (verb.relation == "advcl" or not any(role_of(tree, c) == "tmp" for c in verb.children)):
        return None  # a rule tells of nothing that has happened
    if verb.relation == "advcl":
        noun = main.subject if main.predicate is head and not main.relative else None
        is_a_result = verb.lemma in tree.words["resulting"] or (head.is_passive and is_gerund)
        is_sure = not (is_a_result or main.is_negated or main.is_modal) and (is_gerund or verb.index < head.index)
        if noun is None or not is_sure or not tree.words["deed_marks"].issuperset(marks):
            return None
        subject = phrase(tree, noun, brief=True)
    else:
        noun, subject = head, noun_alone(tree, head)
        is_next = bool(subject) and verb.opening.index - subject[-1].index <= 1 + tree.is_set_off(verb)
        is_doubtful = head.relation == "nmod" and not tree.words.does("give_nouns_a_gender")  # to tell which noun
        is_doubtful |= is_gerund and (noun.upos == "PROPN" or noun.relation not in ("nsubj", "obj"))
        is_doubtful |= any(other not in subject for other in noun.each("conj"))
        is_doubtful |= any(inner.upos == "NOUN" and _agrees(verb, inner) for inner in noun.each("nmod"))
        if noun.upos not in NOUNS or marks or not is_next or is_doubtful or not _is_particular(tree, noun):
            return None
    if (
        not subject
        or not is_whole(subject, tree)
        or verb.lemma in tree.words["resulting"]
        or verb.word in tree.words["no_deeds"]
    ):
        return None
    if any(
        child.index < verb.index and not tree.words.ends(child.word, "adverb_endings") for child in verb.each("advmod")
    ):
        return None  # "little known", "recém-nomeado"
    opening = grammar.as_a_subject(noun, subject)[0] if verb.relation == "acl" else None
    article = opening if isinstance(opening, str) else None
    apart = verb.each("mark", "conj", "cc") + (verb.each("obl") if verb.first("xcomp") else [])
    rest = [node for node in phrase(tree, verb, apart) if node.index > verb.index]
    if is_gerund:
        finite = _worded(verb, grammar.finite(verb.lemma, tense, noun.is_plural), _features(tense, noun))
        return _sentence(tree, noun, subject, article, [finite], rest)
    if not verb.has("VerbForm=Part") or verb.first("obj") or not _agrees(verb, noun):
        return None
    is_dated = any(role_of(tree, child) == "tmp" for child in verb.children) or verb.lemma in tree.words["making"]
    tense = "present" if verb.lemma in tree.words["composing"] else tense
    return _sentence(
        tree, noun, subject, article, _passive(verb, verb, "past" if is_dated else tense, noun, grammar), rest
    )


def _without_its_subject(tree: Tree, verb: Node, grammar: Grammar, cast: Cast) -> Tree | None:
    """Where nobody can tell who 'he' is: 'He built the mill in 1820' -> 'the mill was built in 1820'."""
    thing, words = verb.first("obj"), tree.words
    if thing is None or thing.upos not in NOUNS or thing.index < verb.index or tree.preposition(thing):
        return None
    clause = clause_of(tree, verb)
    if (
        clause is None
        or clause.flaw
        or clause.is_negated
        or len(clause.verbs) > 1
        or verb.first("iobj", "xcomp", "expl")
    ):
        return None
    doer = clause.subject
    is_unnamed = doer.word in words.third_person if doer else cast.unwritten_subject(verb) and "-" not in verb.word
    if not is_unnamed or cast.being_of(doer or verb) or verb.lemma in words["intransitive"]:
        return None
    subject = phrase(tree, thing)
    is_own = any(node.word in words["pronouns"] for node in subject) or thing.lemma in words["idioms"]
    if verb.lemma in words["stative"] | words["unpassive"] or is_own or is_time(tree, thing) or not subject:
        return None
    tense: Tense = "past" if clause.is_past else "present"
    form = grammar.participle(verb.lemma, thing)
    participle = _worded(verb, form, "Tense=Past|VerbForm=Part")
    others = [
        child for child in verb.children if child.relation in ("obl", "compound") or role_of(tree, child) == "prp"
    ]
    parts = sorted((phrase(tree, child) for child in others), key=lambda p: bool(p) and p[0].index < verb.index)
    rest = [node for part in parts if not any(n.word in words["pronouns"] for n in part) for node in part]
    return _sentence(tree, thing, subject, None, _passive(verb, participle, tense, thing, grammar), rest)


def _is_particular(tree: Tree, noun: Node) -> bool:
    """'any law passed by them' and 'no law' are about no law in particular."""
    words = tree.words
    is_vague = noun.has_word(words["negations"] | words["quantifiers"]) or noun.lemma in words["idioms"]
    is_one = (
        noun.is_definite
        or bool(noun.first("det", "amod", "compound", "nummod"))
        or noun.relation == "obj"
        or is_person(tree, noun)
    )
    return is_one and not is_vague and not is_time(tree, noun)


def _agrees(participle: Node, noun: Node) -> bool:
    names = ("Gender=Masc", "Gender=Fem", "Number=Sing", "Number=Plur")
    return all(noun.has(name) or not noun.has(name[:7]) for name in names if participle.has(name))


def _features(tense: Tense, subject: Node) -> str:
    number = "Plur" if subject.is_plural else "Sing"
    return f"Number={number}|Person=3|Tense={'Past' if tense == 'past' else 'Pres'}|VerbForm=Fin"


def _worded(node: Node, form: str, features: str) -> Node:
    return replace(node, form=form, word=form.lower(), features=features, origin=node)


def _passive(verb: Node, participle: Node, tense: Tense, subject: Node, grammar: Grammar) -> list[Node]:
    lemma, form = grammar.passive_auxiliary(verb.lemma, tense, subject.is_plural)
    features = _features(tense, subject)
    return [Node(0, form, form, lemma, "AUX", "aux:pass", "aux", features, verb.start, verb.start), participle]


def _sentence(
    tree: Tree, noun: Node, subject: list[Node], article: str | None, verbs: list[Node], rest: list[Node]
) -> Tree | None:
    """Copies of the words, linked as a main clause. An `article` replaces the subject's own."""
    if article is not None:
        start, own = subject[0].start, subject[0].relation == "det" and subject[0].head is noun
        added = Node(0, article, article, article, "DET", "det", "det", "Definite=Def", start, start, head=noun)
        subject = [added, *subject[own:]]
    words = [*subject, *verbs, *trimmed(rest)]
    if len(set(words)) < len(words):
        return None
    copies = {word.origin or word: word.copied(n) for n, word in enumerate(words)}
    root, nodes = copies[verbs[-1].origin or verbs[-1]], list(copies.values())
    for n, (word, copy) in enumerate(zip(words, nodes, strict=True)):
        copy.is_glued = word.is_glued and n > 0 and words[n - 1].end == word.start > words[n - 1].start
        if copy is root:
            copy.attach(None, "root")
        elif word is noun:
            copy.attach(root, "nsubj:pass" if len(verbs) > 1 else "nsubj")
        else:
            copy.attach(copies.get(word.head, root) if word.head else root, word.label)
    return Tree(tree.text, tree.offset, tree.words, nodes, source=tree)

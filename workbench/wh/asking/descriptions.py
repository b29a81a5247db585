"""Asking what something is, what it is like, and what it is called."""

from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft, draft
from workbench.wh.asking.naming import Wording
from workbench.wh.asking.phrases import WORD_OF_ROLE
from workbench.wh.emotions import is_a_feeling
from workbench.wh.entities import is_person, is_time
from workbench.wh.facts import REPORTED
from workbench.wh.phrases import noun_alone, personal_name, phrase, predicate_phrase, spelled, without_preposition
from workbench.wh.roles import of_phrase
from workbench.wh.tree import NOUNS, Node, content, trimmed

_NOT_ONE_THING = "the two phrases are not a name and its description"


def quality(asker: Asker, node: Node, word: str) -> Draft:
    """The winter was hard. -> What was the winter like? hard"""
    tree, words = asker.tree, asker.words
    node = node.head if node.relation == "cop" and node.head else node
    clause = asker.clause(node)
    is_incomplete = (
        node.lemma in words["incomplete"] | words["unsorting"]
        or (node.first("csubj", "case", "det", "ccomp") and not any(map(tree.follows_a_degree, node.each("ccomp"))))
        or node.has_word(words["needing_more"])
    )
    is_incomplete = is_incomplete or (word == "how" and clause is not None and not clause.is_past)
    is_incomplete = is_incomplete or (node.lemma in words["passing_states"] and tree.is_of_a_story)
    if is_a_feeling(tree, node) and not words.words["characterize"]:
        raise UnaskableError("a feeling is asked for in another way")
    if clause is None or node.upos != "ADJ" or is_incomplete or len(clause.verbs) > 1:
        raise UnaskableError("no adjective characterizes the subject")
    subject, whole = asker.subject(clause), predicate_phrase(tree, node)
    is_compared = any(part.word in words["than"] for part in whole)
    complements = [child for child in node.each("obl", "nmod", "xcomp") if child.opening.index == node.index + 1]
    if not subject.pieces or tree.word(node.index - 1) == ":" or (complements and word != "characterize" and word):
        raise UnaskableError("no adjective characterizes the subject")
    later = [child.opening.index for child in node.each("obl", "nmod", "xcomp") if child.index > node.index]
    answer = whole if is_compared else trimmed([part for part in whole if part.index < min(later, default=10**6)])
    if word == "how" or not words.words["characterize"]:
        question = asker.grammar.about_nature(clause, str(subject))
    else:
        question = f"{words.words['characterize']} {subject}"
    return replace(draft(question, answer, clause, subject), in_full=whole)


def definition(asker: Asker, node: Node, word: str) -> Draft:
    """A caravel is a small ship. -> What is a caravel? a small ship"""
    tree = asker.tree
    node = node.head if node.relation == "cop" and node.head else node
    clause = asker.clause(node)
    is_described = node.upos in (*NOUNS, "NUM", "VERB", "SYM") or (node.upos == "PRON" and node.first("acl"))
    if clause is None or clause.subject is None or not is_described or node.word in asker.words["question_openers"]:
        raise UnaskableError("the clause defines nothing")
    answer, thing, verb = predicate_phrase(tree, node), clause.subject, clause.verbs[0]
    preposition = tree.preposition(node)
    is_a_measure = (
        preposition in asker.words["of"] and thing.lemma in asker.words["attributes"] and node.first("nummod")
    )
    if is_a_measure:  # "a duração é de três anos"
        answer = without_preposition(answer, node)
    elif preposition:
        if (role := of_phrase(tree, node, node)) not in ("loc", "tmp"):
            raise UnaskableError("the clause defines nothing")
        opening = asker.grammar.with_preposition(tree, preposition, WORD_OF_ROLE[role], may_strand=False)
        return asker.about_other(clause, node, opening, answer)
    if (
        len(clause.verbs) > 1
        or verb.lemma not in asker.words["copulas"]
        or node.lemma in asker.words["idioms"] - asker.words["one"]
    ):
        raise UnaskableError("the clause defines nothing")
    is_vague = thing.upos == "NOUN" and thing.is_definite and content(thing.subtree()) < 2 and node.upos != "PROPN"
    has_a_pointer = thing.has_word(asker.words["pointers"] | asker.words["pronouns"])
    is_pointed_at = has_a_pointer and not asker.words.does("put_owners_before_nouns")  # so no name can stand there
    is_passive = not node.first("det") and asker.words.ends(node.word, "participle_endings")
    if (
        (is_vague and clause.is_past)
        or is_time(tree, thing)
        or is_pointed_at
        or is_passive
        or f"{node.lemma}_to" in asker.words["relations"]
    ):
        raise UnaskableError("the clause defines nothing")
    is_one_of_many = thing.has("Number=Plur") and node.upos == "PROPN" and not node.is_plural
    if (
        is_one_of_many
        or (node.lemma in asker.words["illustrations"] and not node.first("nmod"))
        or thing.index > node.index
    ):
        raise UnaskableError("the clause defines nothing")
    subject = asker.subject(clause)
    is_somebody = is_person(tree, node) and (
        node.upos == "PROPN" or thing.upos == "PROPN" or thing.word in asker.words.third_person
    )
    is_somebody = is_somebody or (is_person(tree, thing) and thing.is_definite and not thing.has("Number=Plur"))
    is_somebody &= node.lemma not in asker.words["abstractions"] or is_person(tree, node)  # "Braille is a system"
    is_a_trait = (
        thing.lemma in asker.words["people"] and not node.is_definite and clause.is_past and node.upos == "NOUN"
    )
    is_a_trait |= (
        clause.is_past and thing.upos == "NOUN" and thing.is_definite and not node.is_definite and tree.is_of_a_story
    )
    is_a_trait |= is_person(tree, thing) and (node.upos == "NUM" or node.lemma in asker.words["measures"])
    is_unspecific = not thing.is_definite and thing.lemma in asker.words["one"] | asker.words["illustrations"]
    if is_a_trait or (is_unspecific and content(thing.subtree()) < 3):
        raise UnaskableError("the clause defines nothing")
    if thing.word in asker.words["countries"] and node.is_definite:
        raise UnaskableError("everybody knows what a country is")
    question = asker.grammar.identity(tree, "who" if is_somebody else "what", thing, str(subject), verb, clause.is_past)
    return draft(question, answer, clause, subject)


def apposition(asker: Asker, node: Node, word: str) -> Draft:
    """Ana met Rui, the harbour master. -> Who was Rui? the harbour master"""
    tree, anchor = asker.tree, node.head
    if anchor and (short := _abbreviation(asker, anchor, node) or _abbreviation(asker, node, anchor)):
        return short
    if anchor and anchor.head is None and anchor.upos in NOUNS and tree.mark_before(node) == ":":  # as in a glossary
        term, meaning = phrase(tree, anchor, anchor.each("appos"), brief=True), phrase(tree, node, node.each("cop"))
        if (
            term
            and len(term) < 7
            and node.upos in ("NOUN", "NUM")
            and content(meaning) > 2
            and not (anchor.is_plural and len(term) < 2)
        ):
            question = f"{asker.words.words['meaning']} {tree.stretch(term)}"
            return draft(question, meaning, None, Wording(list(term)))
    named, described, description = _pair(asker, node)
    spoken = Wording(list(personal_name(tree, named))) if named is described else asker.definite(named)
    return _identity(asker, named, named, spoken, description)


def name(asker: Asker, node: Node, word: str) -> Draft:
    """Ana met Rui, the mayor of Faro. -> Who was the mayor of Faro? Rui"""
    named, described, description = _pair(asker, node)
    is_the_only_one = described.is_definite and content(description) > 1 and described is not named
    if not is_the_only_one or any(part.word in asker.words["pronouns"] for part in description):
        raise UnaskableError("the description fits many")
    spoken = asker.definite(described) if described is node.head else Wording(list(description))
    return _identity(asker, named, described, spoken, personal_name(asker.tree, named) or noun_alone(asker.tree, named))


def _identity(asker: Asker, named: Node, thing: Node, spoken: Wording, answer: list[Node]) -> Draft:
    clause = asker.nearest_clause(named)
    is_somebody = is_person(asker.tree, named) or is_person(asker.tree, thing)
    is_past = clause is not None and clause.is_past and (is_somebody or named.entity != "loc")
    is_past &= not asker.cast.is_of_the_present(asker.number)
    is_unqualified = (
        thing is named and answer[0].has("Definite=Def") and not any(n.relation in ("nmod", "acl") for n in answer)
    )
    if is_unqualified and content(answer) < 2:
        raise UnaskableError("the description says too little")
    if (
        is_unqualified
        and answer[1].upos == "ADJ"
        and answer[1].form.istitle()
        and asker.words.ends(answer[-1].word, "personal_endings")
        and asker.words.does("capitalise_nationalities")
    ):
        answer = answer[1:]  # "the Dutch physicist" is one of many
    if (
        (content(answer) < 2 and answer[-1].upos != "PROPN" and not is_person(asker.tree, answer[-1]))
        or answer[0].upos == "NUM"
        or answer[0].word in asker.words["whose"]
    ):
        raise UnaskableError("the description says too little")
    question = asker.grammar.identity(asker.tree, "who" if is_somebody else "what", thing, str(spoken), None, is_past)
    found = replace(draft(question, answer, None, spoken), flaw=REPORTED if named.is_quoted else "")
    is_a_title = thing is named and not any(node.relation in ("det", "nmod") for node in answer) and not named.is_plural
    return (
        replace(found, reworded=asker.grammar.one_of_a_kind(answer))
        if is_a_title and answer[-1].index < named.index
        else found
    )


def _pair(asker: Asker, node: Node) -> tuple[Node, Node, list[Node]]:
    """The name, the head of its description, and the description's words."""
    tree, anchor = asker.tree, node.head
    if anchor is None or node.is_aside:
        raise UnaskableError(_NOT_ONE_THING)
    if not tree.is_set_off(node):  # "the poet Ana Reis"
        title, bearer = (node, anchor) if node.relation == "compound" else (anchor, node)
        called = personal_name(tree, bearer)
        words = noun_alone(tree, anchor)
        description = trimmed([part for part in words if called and part.index < called[0].index])
        is_a_title = title.word in asker.words["callings"] and title in description
        if (
            not is_a_title
            or bearer.first("conj")
            or (content(description) < 2 and description[0].word in asker.words["articles"])
            or len(called) < 2
            or description[-1].upos in ("ADP", "CCONJ")
        ):
            raise UnaskableError(_NOT_ONE_THING)
        return bearer, bearer, description
    is_listed = any(n.first("conj") or n.relation == "conj" for n in (node, anchor)) or len(anchor.each("appos")) > 1
    first = noun_alone(tree, anchor)
    if node.relation != "appos" or is_listed or node.first("case", "cc", "cop") or not first:
        raise UnaskableError(_NOT_ONE_THING)
    named, described = (anchor, node) if anchor.upos == "PROPN" else (node, anchor)
    is_a_calling = described.word in asker.words["people"] and named.entity == "per"
    if named.upos != "PROPN" or not (described.upos == "NOUN" or is_a_calling) or tree.mark_before(node) != ",":
        raise UnaskableError(_NOT_ONE_THING)
    is_apart = node.opening.index - first[-1].index > 3 or anchor.has("Number=Plur") != node.has("Number=Plur")
    is_alike = is_person(tree, named) == is_person(tree, described) or (
        named.entity == "per" and asker.words.ends(described.word, "agent_endings")
    )
    is_under = anchor.relation == "nmod" and anchor is named and not is_person(tree, described)  # "the use of X, a…"
    is_apart |= (
        node is named and named.entity == "loc" and described.lemma not in asker.words["kinds"] | asker.words["places"]
    )
    is_apart |= (
        named.entity == "org"
        and described.lemma not in asker.words["bodies"]
        and any(n.upos == "NUM" for n in described.subtree())
    )
    is_apart |= described.has_word(asker.words["pronouns"])
    if is_apart or not is_alike or is_under or is_time(tree, node) or is_time(tree, anchor):
        raise UnaskableError(_NOT_ONE_THING)
    return named, described, phrase(tree, node) if described is node else first


def _abbreviation(asker: Asker, long: Node, short: Node) -> Draft | None:

    letters = short.form.removesuffix("s")
    if (
        long.is_aside == short.is_aside
        or not 2 <= len(letters) <= 10
        or not letters[:2].isalpha()
        or not letters[0].isupper()
    ):
        return None
    bracket = short.index - 1 if short.is_aside else short.index + 1
    nodes = asker.tree.nodes
    if asker.tree.word(bracket) != "(" or (short.is_aside and asker.tree.word(short.index + 1) != ")"):
        return None
    end = bracket if short.is_aside else next((n.index for n in nodes[bracket:] if n.word == ")"), bracket)
    starts = range(bracket - 2, max(bracket - 2 * len(letters) - 2, -1), -1) if short.is_aside else [bracket + 1]
    for start in starts:
        words = [node for node in nodes[start:end] if node.upos not in ("ADP", "DET", "CCONJ", "PUNCT")]
        if len(words) > 1 and words[0] is nodes[start] and _spells(letters.lower(), [node.word for node in words]):
            return Draft(asker.words.words["abbreviation"].format(short.form), nodes[start:end], said=[short])
    return None


def _spells(letters: str, words: list[str]) -> bool:
    """Whether the letters are the beginnings of the words, in order."""
    if not words or len(words) > len(letters):
        return not words and not letters
    sizes = range(1, 5 if len(letters) > 3 else 2)
    return any(words[0][:size] == letters[:size] and _spells(letters[size:], words[1:]) for size in sizes)


def examples(asker: Asker, node: Node, word: str) -> Draft:
    """Ana grows root crops such as beets and carrots. -> What are some examples of root crops? beets and carrots"""
    tree, kind, first = asker.tree, node.head, node.opening
    marker = "_".join(tree.word(first.index + n) for n in range(2))
    count = asker.words.words["numbers"].split()[len(node.each("conj")) :][:1]
    is_counted = (
        kind is not None and tree.mark_before(node) == ":" and kind.has_word({*count, *asker.words["announcing"]})
    )
    is_marked = bool({marker, first.word} & asker.words["instances"]) and first.index < node.index
    if kind is None or kind.upos != "NOUN" or not kind.has("Number=Plur") or not (is_marked or is_counted):
        raise UnaskableError("the phrase gives no examples")
    whole = noun_alone(tree, kind)
    name = [part for part in whole if part.index < first.index and (is_counted or part.relation != "nummod")]
    name = trimmed(
        [
            part
            for part in name
            if part.word not in asker.words["quantifiers"] | asker.words["announcing"] and part not in kind.each("det")
        ]
    )
    answer = [part for part in phrase(tree, node, brief=True) if part.word not in asker.words["such"]]
    if not name or first.index - name[-1].index > 2 or content(name) < 2 or not node.first("conj") or not answer:
        raise UnaskableError("the phrase gives no examples")
    if is_counted:
        question = asker.words.words["members"].format(spelled(asker.grammar.as_a_subject(kind, name)))
    else:
        question = asker.words.words["examples"].format(spelled(name))
    clause = asker.nearest_clause(kind)
    found = draft(question, without_preposition(answer, node), None, Wording(list(name)))
    return replace(found, flaw=REPORTED if clause and clause.flaw == REPORTED else "")

"""Asking for a whole phrase of a clause: who, what, when, where, why and how."""

from contextlib import suppress
from dataclasses import replace

from workbench.language.forms import UnaskableError
from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.clauses import Clause
from workbench.wh.entities import acts_like_a_person, is_person, is_relative_time, is_time, is_year
from workbench.wh.facts import ISLAND
from workbench.wh.grammar import Opening
from workbench.wh.phrases import (
    is_clear,
    noun_alone,
    phrase,
    predicate_phrase,
    short_answer,
    spelled,
    without_preposition,
)
from workbench.wh.roles import connector, is_agent, role_of
from workbench.wh.tree import NOMINAL, NOUNS, VERBAL, Node, content, trimmed

WORD_OF_ROLE = {
    "tmp": "when",
    "loc": "where",
    "mnr": "how",
    "dur": "how_long",
    "frq": "how_often",
    "cau": "why",
    "prp": "what_for",
}
_ROLE_OF_WORD = {word: role for role, word in WORD_OF_ROLE.items()} | {"for_what_reason": "cau", "in_what_case": ""}
_NO_WORD = "no question word fits it"
_OF_A_NAME = ("flat", "compound", "nummod", "amod", "conj")


def constituent(asker: Asker, node: Node, word: str) -> Draft:
    """Ana sold the boat in May. -> When did Ana sell the boat? in May"""
    tree = asker.tree
    while node.head and (node.relation in _OF_A_NAME or _is_inside_its_entity(node)) and node.head.upos in NOMINAL:
        node = node.head
    clause = asker.clause_around(node)
    if node.relation == "nsubj":
        return _subject(asker, clause, node, word)
    if word.startswith("which_"):
        raise UnaskableError("the name is not the subject")
    opening, is_bare = _opening(asker, node, word)
    if node.relation == "xcomp" and node.upos in VERBAL:
        if node.head is not clause.predicate:
            raise UnaskableError(ISLAND)
        marks = [mark.word for mark in node.each("mark") if mark.upos != "PART"]
        to_do = opening._replace(stranded=" ".join([*marks, asker.words.words["to_do"]]))
        return asker.about_other(replace(clause, without=node), node, to_do, phrase(tree, node))
    if node.relation in ("obj", "xcomp") and node.head and any(v.index < node.index for v in node.head.each("conj")):
        raise UnaskableError(ISLAND)  # "bought and sold the boat"
    whole = (
        trimmed(node.subtree())
        if node.relation == "ccomp"
        else phrase(tree, node, brief=_needs_no_clause(clause, node))
    )
    if (
        is_bare
        and asker.words.does("strand_prepositions")
        and all(case.word == tree.uncontracted(case.word) for case in node.each("case"))
    ):
        whole = without_preposition(whole, node)
    if (
        opening.words == asker.words.words["when"]
        and clause.verbs[0].word in asker.words["present_perfect"]
        and clause.verbs[1:]
    ):
        raise UnaskableError("“when” does not go with the present perfect")
    if clause.predicate.lemma in asker.words["falling_to"] and node.head is not clause.predicate:
        raise UnaskableError(ISLAND)
    is_a_reason = word in ("why", "for_what_reason")
    answer = whole if role_of(tree, node) in ("cau", "prp") else short_answer(tree, node, whole)
    if (
        is_agent(tree, node)
        and len(clause.verbs) == 2
        and clause.verbs[0].label == "aux:pass"
        and node.head is clause.predicate
    ):
        with suppress(UnaskableError):
            return _agent(asker, clause, node)
    found = replace(
        asker.about_other(clause, node, opening, answer, negatable=is_a_reason or word == "in_what_case"), in_full=whole
    )
    if is_a_reason and answer and answer[0].word in asker.words["loose_reasons"] and node.first("nsubj"):
        found.reworded = spelled([asker.words.words["because"], *found.answer[1:]])
    return found


def _needs_no_clause(clause: Clause, noun: Node) -> bool:
    """In a general statement, 'the students who fail' are not all the students."""
    return is_clear(noun) and (clause.is_past or not noun.is_definite or noun.upos == "PROPN")


def _agent(asker: Asker, clause: Clause, node: Node) -> Draft:
    tree, words = asker.tree, asker.words
    is_a_body = node.lemma in words["bodies"] or (node.upos == "PROPN" and node.entity in ("org", "per"))
    is_somebody = is_person(tree, node) or (is_a_body and node.word not in words["texts"])
    if clause.predicate.lemma in words["composing"] or (node.upos == "PROPN" and not is_somebody):
        raise UnaskableError("the clause has no plain active")
    whole = asker.grammar.as_it_stands_alone(node, without_preposition(phrase(tree, node, brief=is_clear(node)), node))
    nodes = [piece for piece in whole if isinstance(piece, Node)]
    answer = short_answer(tree, node, nodes)
    found = asker.about_agent(clause, node, asker.opening("who" if is_somebody else "what"), answer)
    is_articled = len(nodes) < len(whole) and answer[0] is nodes[0]
    return replace(found, in_full=nodes, reworded=spelled([whole[0], *found.answer]) if is_articled else found.reworded)


def _is_inside_its_entity(node: Node) -> bool:
    return bool(node.head and node.entity and node.entity == node.head.entity and node.relation in ("nmod", "appos"))


def _opening(asker: Asker, node: Node, word: str) -> tuple[Opening, bool]:
    """The question word for a phrase, and whether that takes the phrase's preposition along."""
    tree, words, verb = asker.tree, asker.words, node.head or node
    role = role_of(tree, node)
    if node.relation == "xcomp" and node.upos == "ADJ" and verb.lemma in words["seeming"]:
        return asker.opening("how"), False
    if word in _ROLE_OF_WORD or role in WORD_OF_ROLE:
        return _circumstance(asker, node, word or WORD_OF_ROLE[role], role), False
    if node.relation in ("ccomp", "xcomp"):
        kinds = ("reporting",) if node.relation == "ccomp" else ("wanting", "asking") if node.upos in VERBAL else ()
        is_small_clause = node.relation == "ccomp" and not (node.first("mark") or node.is_quoted or asker.clause(node))
        if (
            not any(verb.lemma in words[kind] for kind in kinds or ("naming",))
            or is_small_clause
            or verb.lemma in words["seeming"]
        ):
            raise UnaskableError("the verb takes no such question")
        is_unfit = verb.lemma not in words["naming"] and (
            verb.is_passive or (node.is_passive and node.relation == "xcomp")
        )
        is_unfit |= verb.lemma in words["asking"] and node.relation == "xcomp" and not verb.first("obj", "iobj")
        is_unfit |= bool(tree.preposition(node)) or (node.upos in VERBAL and content(node.subtree()) < 2)
        if is_unfit:
            raise UnaskableError("the verb takes no such question")
        if verb.lemma in words["turning"] and (node.upos not in NOUNS or verb.relation == "xcomp"):
            raise UnaskableError("the verb takes no such question")
        return asker.opening("what"), False
    is_light = verb.lemma in words["light"] and not node.has("Number=Plur") and node.relation == "obj"
    is_bare = (
        node.upos == "NOUN" and not node.first("amod", "nmod", "compound", "nummod", "conj") and not node.is_definite
    )
    is_bare |= is_light and node.lemma not in words["objects"] and not node.first("det", "nmod", "nummod", "conj")
    if (is_light and is_bare and not node.has_word(words["one"])) or (
        verb.lemma in words["having"] and is_person(tree, node)
    ):
        raise UnaskableError("the verb and its object are one expression")
    if (
        node.relation == "obj"
        and words.does("give_nouns_a_gender")
        and any(child.upos == "ADJ" for child in verb.each("xcomp"))
    ):
        raise UnaskableError("an adjective cannot be made to agree with the question word")
    is_filled_out = (
        node.relation == "obj" and node.is_definite and any(c.index > node.index for c in node.each("nmod"))
    )  # "the place of the king"
    is_idiom = (node.lemma in words["idioms"] and not is_filled_out) or f"{verb.lemma}_{node.word}" in words[
        "set_phrases"
    ]
    if node.upos not in NOMINAL or node.has("Reflex=Yes") or is_idiom or is_time(tree, node):
        raise UnaskableError("the phrase names nothing to ask for")
    if preposition := tree.preposition(node):
        return _prepositional(asker, node, verb, preposition, word), True
    is_a_distance = verb.lemma in words["moving"] and node.first("nummod")
    if node.relation != "obj" or is_a_distance or (verb.lemma in words["having"] and verb.first("xcomp")):
        raise UnaskableError("the phrase names nothing to ask for")
    if not word and _is_money(asker, node) and verb.lemma in words["paying"]:
        return asker.opening("how_much"), False
    if verb.lemma in words["including"]:
        return asker.opening(word or "what"), False
    is_beaten = node.upos == "PROPN" and verb.lemma in words["done_to_people"] and node.entity != "loc"
    word = word or ("who" if is_person(tree, node) or is_beaten else "what")
    is_left = node.entity == "loc" and verb.lemma in words["arriving"] | words["moving"] and not _which(asker, node, "")
    if is_left or (word == "who" and _is_a_headcount(node)):
        raise UnaskableError(_NO_WORD)
    return (word == "what" and _which(asker, node, "")) or asker.opening(word), False


def _circumstance(asker: Asker, node: Node, word: str, role: str) -> Opening:
    tree = asker.tree
    is_joined = node.relation in ("conj", "parataxis") and word == "for_what_reason"
    is_condition = (
        word == "in_what_case" and connector(tree, node) == "if" and not node.has_word(asker.words["exceptions"])
    )
    if (not role or role != _ROLE_OF_WORD.get(word)) and not is_joined and not is_condition:
        raise UnaskableError(f"the phrase is no answer to “{asker.words.words[word].lower()}”")
    if word == "how" and node.head and node.head.lemma in asker.words["states"]:
        raise UnaskableError("a state has no manner")
    if (
        word == "how"
        and node.relation == "advmod"
        and node.head
        and not node.head.first("obj")
        and node.head.lemma not in asker.words["saying"]
    ):
        raise UnaskableError("the adverb tells little")
    has_dates = any(other.states_a_fact for other in asker.cast.trees[max(asker.number - 3, 0) : asker.number + 1])
    if word == "when" and is_relative_time(tree, node) and (has_dates or node.has_word(asker.words["one"])):
        raise UnaskableError("the time is counted from another that the question does not give")
    is_a_state = node.head is not None and (node.head.first("cop") or node.head.lemma in asker.words["states"])
    if word == "when" and node.relation == "advcl" and (is_a_state or node.opening.word in asker.words["limits"]):
        raise UnaskableError("the clause tells of no moment")
    if word not in ("where", "when") or node.relation == "advcl":
        return asker.opening(word)
    preposition = tree.preposition(node)
    if node.head and f"{node.head.lemma}_{preposition}" in asker.words["places_of_verbs"]:
        return asker.opening(word)
    is_an_arrival = node.head is not None and node.head.lemma in asker.words["arriving"]
    if word == "where" and is_an_arrival and preposition not in asker.words["origins"]:
        raise UnaskableError("the verb takes no such question")
    has_rival = node.head is not None and sum(role_of(tree, other) == "tmp" for other in node.head.children) > 1
    if has_rival and is_year(node) and preposition in asker.words["containing"]:
        return asker.opening("in_what_year")
    return asker.grammar.with_preposition(tree, preposition, word, may_strand=False)


def _prepositional(asker: Asker, node: Node, verb: Node, preposition: str, word: str) -> Opening:
    tree, words, before = asker.tree, asker.words, node.opening.index - 1
    follows_verb = before in (verb.index, *(child.index for child in verb.each("compound", "advmod", "expl")))
    follows_verb &= len(tree.text[tree.nodes[before].end : node.opening.start]) < 2  # in the text, too
    if node.lemma in words["deadlines"] and any(part.upos == "NUM" for part in node.subtree()):
        return asker.grammar.with_noun(preposition, f"{words.words['which']} {node.word}", is_plural=False)
    follows_object = any(other.subtree()[-1].index == before for other in verb.each("obj"))
    is_governed = f"{verb.lemma}_{preposition}" in words["governed"] and node.index > verb.index
    is_next = follows_verb or (follows_object and preposition not in words["often_of_nouns"])
    if is_person(tree, node) and verb.lemma in words["resulting"] - words["giving"] and not is_agent(tree, node):
        raise UnaskableError("the phrase is not clearly the verb's own")
    is_somebody = is_person(tree, node) or (verb.lemma in words["giving"] and preposition in words["receiving"])
    is_a_party = is_next and is_somebody and preposition in words["companions"]
    is_told_of = is_next and verb.upos == "VERB" and preposition in words["of_topics"]
    by_agent = is_agent(tree, node)
    is_own = (by_agent or is_governed or is_a_party or is_told_of) and verb.upos not in NOUNS
    if not is_own or (node.first("nummod") and preposition in words["origins"] and not is_governed):
        which = _which(asker, node, preposition) if verb.upos == "VERB" and preposition in words["of_kinds"] else None
        if which is None:
            raise UnaskableError("the phrase is not clearly the verb's own")
        return which
    is_named = node.upos == "PROPN" and (node.entity == "org" or words.does("put_articles_before_names"))
    is_a_body = (by_agent or verb.lemma in words["giving"]) and (is_named or node.word in words["bodies"])
    is_a_body &= node.word not in words["texts"]
    is_a_body &= not words.ends(node.word, "process_endings") or node.word in words["bodies"]
    word = word or ("who" if (is_person(tree, node) or is_a_body) and preposition not in words["as"] else "what")
    if word == "what" and preposition not in words["as"] and (which := _which(asker, node, preposition)):
        return which
    is_a_bare_name = node.upos == "PROPN" and len(node.subtree()) == 2
    if (
        preposition in words["receiving"]
        and is_a_bare_name
        and not words.does("put_articles_before_names")
        and not any(verb.lemma in words[kind] for kind in ("giving", "reporting"))
    ):
        raise UnaskableError("it is not certain whether the name is a person's or a place's")
    reads_well = words.does("strand_prepositions") or verb.upos == "ADJ" or (by_agent and not node.is_definite)
    return asker.grammar.with_preposition(tree, preposition, word, may_strand=word == "what" and reads_well)


def _which(asker: Asker, node: Node, preposition: str) -> Opening | None:
    """'Which river', for a name that says what sort of thing it names."""
    if node.word in asker.words["countries"] and node.upos == "PROPN" and not node.first("conj", "compound", "amod"):
        return asker.grammar.with_noun(
            preposition, f"{asker.words.words['which']} {asker.words.words['country']}", False
        )
    names = [c for c in node.each("compound", "flat", "appos", "nmod", "amod") if c.form[:1].isupper()]
    if node.word not in asker.words["kinds"] or node.first("conj") or not any(not c.is_first for c in names):
        return None
    return asker.grammar.with_noun(preposition, f"{asker.words.words['which']} {node.word}", is_plural=False)


def _is_money(asker: Asker, node: Node) -> bool:
    return any(n.word in asker.words["currencies"] for n in (node, *node.children)) and any(
        n.upos == "NUM" for n in node.subtree()
    )


def _subject(asker: Asker, clause: Clause, node: Node, word: str) -> Draft:
    tree, predicate = asker.tree, clause.predicate
    is_dummy = any(child.word in asker.words["dummies"] for child in predicate.each("expl"))
    if (node.upos in ("PRON", "ADJ") and not node.first("nmod")) or word in _ROLE_OF_WORD or is_dummy:
        raise UnaskableError("the subject names nothing to ask for")
    if clause.is_copular and predicate.upos != "ADJ" and not predicate.first("case") and not predicate.is_definite:
        is_telling = 3 < content(predicate_phrase(tree, predicate)) < 8 and node.upos == "PROPN"
        is_an_example = predicate.lemma in asker.words["illustrations"] and bool(predicate.first("nmod"))
        if not is_an_example and not (
            is_telling and (not asker.words.does("put_articles_before_names") or is_person(tree, node))
        ):
            raise UnaskableError("many things are that, so the question would have many answers")
    if clause.is_equation and node.upos == "NUM":
        raise UnaskableError("many things are that, so the question would have many answers")
    is_somebody = is_person(tree, node) and predicate.lemma not in asker.words["including"]
    is_somebody |= acts_like_a_person(tree, node, predicate) or (clause.is_equation and is_person(tree, predicate))
    if word in ("which_organization", "which_event") and not _is_surely(asker, node, word):
        raise UnaskableError(f"it is not certain that “{asker.words.words[word].lower()}” fits")
    is_a_country = node.word in asker.words["countries"] and not node.first("conj", "compound", "amod")
    is_somebody &= not any(
        c.upos == "NOUN" and not is_person(tree, c) for c in predicate.each("xcomp") if predicate.is_passive
    )
    word = word or ("who" if is_somebody and not is_a_country else "what")
    if word == "what" and _is_vague_as_a_subject(asker, clause, node):
        raise UnaskableError("many things are that, so the question would have many answers")
    is_unknown = (
        not is_a_country
        and node.upos == "PROPN"
        and node.form.istitle()
        and len(node.subtree()) == 1
        and node.entity != "loc"
    )
    if word == "what" and is_unknown and not clause.is_equation and clause.is_past:
        raise UnaskableError("it is not certain whether the name is a person's")
    if (
        (word == "who" and _is_a_headcount(node))
        or is_time(tree, node)
        or (word == "what" and _acts_as_a_place(asker, node, clause))
    ):
        raise UnaskableError(_NO_WORD)
    is_plain = word == "what" and (is_a_country or not clause.is_equation)
    opening = (is_plain and _which(asker, node, "")) or asker.opening(word)
    whole = phrase(tree, node, brief=_needs_no_clause(clause, node))
    return replace(asker.about_subject(clause, node, opening, short_answer(tree, node, whole)), in_full=whole)


def _is_a_headcount(node: Node) -> bool:
    """'5,500 people' tells how many, and not who."""
    is_counted = any(number.word[:1].isdigit() for number in node.each("nummod"))
    return node.upos == "NOUN" and is_counted and content(node.subtree()) < 3 and not node.is_definite


def _acts_as_a_place(asker: Asker, node: Node, clause: Clause) -> bool:
    """Neither 'who' nor 'what' floated the mark, if it was West Germany."""
    is_named = node.upos == "PROPN" and node.entity == "loc" and _which(asker, node, "") is None
    return is_named and clause.is_past and bool(clause.predicate.first("obj"))


def _is_vague_as_a_subject(asker: Asker, clause: Clause, node: Node) -> bool:
    """'What is to capture the energy?', 'What will be done by law?', and answers such as 'the system'."""
    words, verb = asker.words, clause.chain[-1]
    is_light = (verb.is_passive and verb.lemma in words["doing"]) or (clause.is_copular and verb.upos == "VERB")
    is_light |= verb.lemma in words["copulas"] and bool(verb.first("ccomp"))
    is_bare = node.upos == "NOUN" and node.is_definite and content(node.subtree()) < 2
    is_abstract = node.lemma in words["abstractions"] or node.lemma in words["texts"] or node.lemma in words["idioms"]
    is_plain = not verb.first("obj", "xcomp", "ccomp") and not any(
        n.entity for n in verb.subtree() if n not in node.subtree()
    )
    is_told = (node.lemma in words["objects"] and asker.tree.is_of_a_story) or node.lemma in words["animals"]
    is_restated = asker.tree.source is not None and not asker.tree.is_speech and node.upos != "PROPN"
    return is_light or is_restated or (is_bare and not is_told and (is_abstract or is_plain or not clause.is_past))


def _is_surely(asker: Asker, node: Node, word: str) -> bool:
    """Taggers call any unknown name an organization."""
    name = noun_alone(asker.tree, node)
    if node.first("conj") or node.has("Number=Plur") or node.upos != "PROPN" or not node.entity:
        return word == "which_event" and node.entity == "event" and not node.first("conj")
    acts = node.head is not None and acts_like_a_person(asker.tree, node, node.head)
    is_a_body = any(part.word in asker.words["bodies"] for part in name) or (node.form.isupper() and acts)
    return not is_a_body if word == "which_event" else is_a_body


def antecedent(asker: Asker, node: Node, word: str) -> Draft:
    """Ana took the narrow path that leads to the mill. -> What leads to the mill? the narrow path"""
    tree, words = asker.tree, asker.words
    clause = asker.clause(node.head)
    noun = clause.predicate.head if clause and clause.predicate.relation == "acl" else None
    if noun and noun.upos == "PRON" and noun.first("cop") and node.index == noun.index + 1:
        noun = noun.first("nsubj")  # "Ana is the one who…"
    if clause is None or noun is None or node.word not in words["relatives"] | words["where"] or noun.upos not in NOUNS:
        raise UnaskableError("the word opens no relative clause")
    answer = noun_alone(tree, noun)
    is_vague = noun.lemma in words["idioms"] or is_time(tree, noun) or noun.has_word(words["negations"])
    is_vague |= (
        noun.is_plural and not noun.is_definite and not noun.first("det", "nummod") and not tree.is_set_off(node)
    )
    is_vague |= content(answer) < 2 and noun.upos == "NOUN" and not tree.is_set_off(node)
    is_an_event = noun.lemma in words["changes"] and any(inner.first("acl") for inner in noun.each("nmod"))
    if (
        not answer
        or (node.index - answer[-1].index > 2 + (noun is not clause.predicate.head) and not is_an_event)
        or is_vague
        or noun.relation == "conj"
        or asker.is_doubtful_antecedent(noun, node)
    ):
        raise UnaskableError("it is not certain which noun the clause describes")
    if noun.first("cop") and (named := noun.first("nsubj")) and named.upos == "PROPN" and not noun.first("case"):
        answer = phrase(tree, named, brief=True)  # "Faro is a town that…"
    if node.word in words["where"]:
        found = asker.about_other(clause, node, asker.opening("where"), answer)
        place = spelled(asker.grammar.as_it_stands_alone(noun, answer))
        is_there = tree.preposition(noun) in words["of_place"] - words["directions"]
        return replace(
            found, reworded=spelled([*noun.each("case"), *answer]) if is_there else asker.grammar.inside(place)
        )
    opening = asker.opening("who" if node.word in words["personal"] or is_person(tree, noun) else "what")
    if node.relation == "nsubj":
        found = asker.about_subject(
            clause, node, opening, short_answer(tree, noun, answer) if noun in answer else answer
        )
    elif node.relation == "obj" and not tree.preposition(node):
        found = asker.about_other(clause, node, opening, answer)
    else:
        raise UnaskableError("the word opens no relative clause")
    alone = asker.grammar.as_it_stands_alone(noun, found.answer)
    is_articled = len(alone) > len(found.answer) and noun in found.answer
    return replace(found, reworded=spelled(alone)) if is_articled else found

"""An answer is read after its question, and not in its sentence: whom it names and whom it only points at differ."""

from collections.abc import Collection
from dataclasses import replace

from workbench.wh.asking.asker import Asker, Draft
from workbench.wh.asking.naming import Doubt
from workbench.wh.phrases import spelled
from workbench.wh.tree import VERBAL, content

_OF_A_PRONOUN = Doubt("it is not certain who or what the answer's pronoun means")


def fitted_to_its_question(asker: Asker, found: Draft) -> Draft:
    if found.reworded or found.answered_in or not found.answer:
        return found
    return _without_a_second_naming(asker, found) or _with_its_pronouns_named(asker, found)


def without_its_opener(answer: str, openers: Collection[str]) -> str:
    """'in 1710' -> '1710'."""
    first, _, rest = answer.partition(" ")
    return rest if rest and first.lower() in openers else answer


def _without_a_second_naming(asker: Asker, found: Draft) -> Draft | None:
    """'When did the king wake? when [he] heard the bell'."""
    subject = next((node for node in found.answer if node.relation == "nsubj" and node.head in found.answer), None)
    being = asker.cast.being_of(subject) if subject and subject.upos != "PRON" else None
    if subject is None or being is None or found.beings[:1] != [being] or subject.form not in found.question:
        return None
    pronoun = asker.grammar.pronoun_for(subject, being)
    if not pronoun and not asker.words.does("leave_subjects_unwritten"):
        return None
    own = subject.subtree()
    return replace(
        found, reworded=spelled([pronoun if n is subject else n for n in found.answer if n is subject or n not in own])
    )


def _can_do_with_pronouns(asker: Asker, found: Draft) -> bool:
    """A deed or a reason still tells something, and 'his axe' is read as that of whomever the question names."""
    pronouns = [node for node in found.answer if asker.namer.is_a_pronoun(node)]
    are_owners = all(node.relation in ("nmod", "det") for node in pronouns)
    is_a_clause = any(node.upos in VERBAL for node in found.answer) and content(found.answer) > 1
    if any(being.is_person for being in found.beings):
        return are_owners or is_a_clause
    return are_owners and found.answer[0] not in pronouns and content(found.answer) > 2


def _with_its_pronouns_named(asker: Asker, found: Draft) -> Draft:
    """'his reign' is no answer to a question that does not say who he is."""
    if not any(map(asker.namer.is_a_pronoun, found.answer)) or any(node.is_quoted for node in found.answer):
        return found
    wording = asker.namer.worded(found.answer, found.beings)
    if wording.flaw:
        if not _can_do_with_pronouns(asker, found):
            return replace(found, flaw=found.flaw or wording.flaw)
        return replace(found, doubts=[*found.doubts, _OF_A_PRONOUN])
    if not wording.notes:
        return found
    return replace(
        found, reworded=str(wording), notes=found.notes + wording.notes, doubts=found.doubts + wording.doubts
    )

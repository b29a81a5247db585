"""What a step states beside the paper's roles: an amount, the lid, the moment and a remedy."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Doing, Quoted
from workbench.competence.drafts import Anchor, Clause, Deed, Draft, Noun
from workbench.competence.families.common import PLACES, about, quoted_steps, written_foods
from workbench.competence.families.listed import additions
from workbench.competence.filters import AMBIGUOUS
from workbench.competence.landmarks import deed_of
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import flaw, is_clean
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.conditions import Condition, condition
from workbench.language.en.foods import is_a_food
from workbench.recipes.reading.model import Mood, Phrase, Role
from workbench.recipes.reading.quantities import opening_amount


def quantity(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Add 2 cups of [water] to the [rice]. -> How much water do you add to the rice? 2 cups"""
    text, deed = recipe.kitchen.document.text, deed_of(clause, Role.DESTINATION)
    for noun, line in written_foods(recipe, clause.moment):
        before = text[clause.event.span[1] : noun.span[0]] if noun.span else ""
        amount, rest = opening_amount(f"{before.rpartition(', ')[2].rpartition(' and ')[2].strip()} …") or (None, "")
        is_added = clause.has_object(noun) and (clause.event.kind in ("add", "move") or len(clause.objects) == 1)
        if not (deed and amount and amount.unit and rest in ("…", "the …") and is_added):
            continue
        if not any(addition.line == line and addition.amount for addition in additions(recipe)):  # elision asks those
            answer = (Quoted(recipe.naming.spelled(amount.words)),)
            support = recipe.prover.quoted(clause.moment, noun.span)
            alone, topic = replace(clause, brief=(noun,)), f"quantity {noun.name}"
            draft = about(alone, "semantic_role.quantity", answer, support, topic, Role, deed.adjuncts)
            draft.thing, draft.objects = Noun(noun.name), ()
            yield draft


def lid(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cover the [pot|H]. Simmer the [rice]. -> Do you simmer the rice covered or uncovered? covered"""
    event = clause.event
    if event.kind not in ("cook", "bake"):
        return
    said = [adjunct.words for adjunct in clause.said(Role.MANNER) if adjunct.words in ("covered", "uncovered")]
    earlier = [other for other in recipe.done if other.index < clause.index][-1:]
    covering = [other for other in earlier if other.event.verb == "cover" and not other.said(Role.CO_PATIENT)]
    if (said or covering) and clause.moment.objects and len(said) < 2:
        support = quoted_steps(recipe, [clause.moment, *(other.moment for other in covering)])
        draft = about(clause, "semantic_role.lid", (Quoted(said[0] if said else "covered"),), support, "", Role)
        draft.inferred, draft.offers_answer = not said, True
        draft.slight_if(clause not in recipe.landmarks, AMBIGUOUS)
        yield draft


def _subordinate(recipe: Recipe, clause: Clause, openers: frozenset[str]) -> tuple[Phrase, str] | None:
    """A clause that opens with one of the words, and has a subject of its own: 'once the oil is hot'."""
    for phrase in clause.event.phrases:
        opener, _, words = phrase.text.partition(" ")
        subject = words.partition(" ")[0]
        if is_a_food(english.singular(subject)):
            subject, words = "the", f"the {words}"
        is_whole = recipe.kitchen.document.text[phrase.span[1] :][:1] in ",.;)"
        is_clear = subject == "the" and condition(words) is Condition.CLAUSE and not says(words, "leaning")
        if phrase.role is Role.MOMENT and opener in openers and is_whole and is_clear and is_clean(words):
            return phrase, f"{opener} {recipe.naming.spelled(words)}"
    return None


def moment(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Add the [leeks] once the oil is hot. -> When do you add the leeks? once the oil is hot"""
    if clause.stated and (found := _subordinate(recipe, clause, listed("at_a_moment"))):
        phrase, words = found
        support = recipe.prover.quoted(clause.moment, phrase.span)
        if deed := deed_of(clause, Role.DESTINATION, Role.SOURCE, Role.GOAL):
            yield about(clause, "semantic_role.moment", (Quoted(words),), support, "moment", Role, deed.adjuncts)


def remedy(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """!If the dough is sticky, add[] more [flour]. -> What should you do if the dough is sticky? add more flour"""
    event = clause.event
    if event.mood in (Mood.CONDITIONAL, Mood.OPTIONAL) and (found := _subordinate(recipe, clause, frozenset({"if"}))):
        phrase, words = found
        as_done = replace(clause, flaw=flaw(clause.reworded(mood=Mood.DONE).moment, clause.objects, clause.adjuncts))
        deed = deed_of(as_done, Role.INSTRUMENT, Role.CO_PATIENT, Role.TIME, *PLACES)
        if deed and clause.stated:
            nouns = tuple(map(_some, clause.objects)) if event.kind == "add" else clause.objects
            answer = (Doing((Deed(deed.clause, deed.adjuncts, nouns),)),)
            support = recipe.prover.quoted(clause.moment, phrase.span)
            yield Draft("semantic_role.remedy", answer, support, anchor=Anchor(words), subset="explicit")


def _some(noun: Noun) -> Noun:
    return noun._replace(article="some") if noun.article == "the" else noun

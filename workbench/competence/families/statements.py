"""What a recipe states beside the paper's roles: the vessel, the moment, a remedy and a substitute."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.competence.answers import Doing, Equipment, Quoted, things
from workbench.competence.drafts import Anchor, Clause, Deed, Draft, Noun, Support
from workbench.competence.families.common import PLACES, about, quoted_steps, written_foods
from workbench.competence.families.listed import additions
from workbench.competence.filters import AMBIGUOUS
from workbench.competence.landmarks import deed_of
from workbench.competence.naming.cooks import plain_name
from workbench.competence.prepositions import resting_preposition
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import flaw, is_clean
from workbench.competence.word_lists import listed, says
from workbench.language.en import inflection as english
from workbench.language.en.conditions import Condition, condition
from workbench.language.en.foods import is_a_food
from workbench.recipes.reading.food_names import names_in
from workbench.recipes.reading.model import Mood, Phrase, Role
from workbench.recipes.reading.quantities import opening_amount


def vessel(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Fry the [leeks] in a [wok|H]. -> What do you fry the leeks in? a wok"""
    places, event = clause.said(Role.LOCATION), clause.moment.event
    utensil = places[0].utensil if len(places) == 1 and len(places[0].nouns) == 1 else None
    if utensil and utensil.mixes and utensil.sort and event.kind in ("cook", "mix") and not event.particle:
        answer = (Equipment(places[0].nouns[0], is_new=utensil.event == event.index),)
        support = recipe.prover.quoted(clause.moment, places[0].span)
        draft = about(clause, "semantic_role.vessel", answer, support, "place", without=Role)
        draft.stranded, draft.fact = resting_preposition(utensil.name), ("put", clause.index)
        draft.slight_if(any(noun.is_vague for noun in clause.brief), "the food has no name")
        yield draft


def quantity(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Add 2 cups of [water] to the [rice]. -> How much water do you add to the rice? 2 cups"""
    text, deed = recipe.kitchen.document.text, deed_of(clause, Role.DESTINATION)
    listed_once = {addition.line for addition in additions(recipe) if addition.amount}
    for noun, line in written_foods(recipe, clause.moment):
        before = text[clause.moment.event.span[1] : noun.span[0]] if noun.span else ""
        amount, rest = opening_amount(f"{before.rpartition(', ')[2].rpartition(' and ')[2].strip()} …") or (None, "")
        is_an_object = any(other.span == noun.span for other in clause.objects)
        is_added = clause.moment.event.kind in ("add", "move") or len(clause.objects) == 1
        if deed and amount and amount.unit and rest in ("…", "the …") and is_an_object and is_added and line not in listed_once:
            answer, support = (Quoted(recipe.naming.spelled(amount.words)),), recipe.prover.quoted(clause.moment, noun.span)
            alone = replace(clause, brief=(noun,))
            draft = about(alone, "semantic_role.quantity", answer, support, f"quantity {noun.name}", Role, deed.adjuncts)
            draft.thing, draft.objects = Noun(noun.name), ()
            yield draft


def lid(recipe: Recipe, clause: Clause) -> Iterator[Draft]:
    """Cover the [pot|H]. Simmer the [rice]. -> Do you simmer the rice covered or uncovered? covered"""
    event = clause.moment.event
    said = [adjunct.words for adjunct in clause.said(Role.MANNER) if adjunct.words in ("covered", "uncovered")]
    earlier = [other for other in recipe.done if other.index < clause.index][-1:]
    covering = [other for other in earlier if other.moment.event.verb == "cover" and not other.said(Role.CO_PATIENT)]
    if event.kind in ("cook", "bake") and (said or covering) and clause.moment.objects and len(said) < 2:
        support = quoted_steps(recipe, [clause.moment, *(other.moment for other in covering)])
        draft = about(clause, "semantic_role.lid", (Quoted(said[0] if said else "covered"),), support, "", Role)
        draft.inferred, draft.case = not said, "choice"
        draft.slight_if(clause not in recipe.landmarks, AMBIGUOUS)
        yield draft


def _subordinate(recipe: Recipe, clause: Clause, openers: frozenset[str]) -> tuple[Phrase, str] | None:
    """A clause that opens with one of the words, and has a subject of its own: 'once the oil is hot'."""
    for phrase in clause.moment.event.phrases:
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
    """If the dough is sticky, add more [flour]. -> What should you do if the dough is sticky? add more flour"""
    event = clause.moment.event
    if event.mood in (Mood.CONDITIONAL, Mood.OPTIONAL) and (found := _subordinate(recipe, clause, frozenset({"if"}))):
        phrase, words = found
        as_done = replace(clause.moment, event=replace(event, mood=Mood.DONE))
        deed = deed_of(replace(clause, flaw=flaw(as_done, clause.objects, clause.adjuncts)), Role.INSTRUMENT, Role.CO_PATIENT, Role.TIME, *PLACES)
        if deed and clause.stated:
            nouns = tuple(replace(n, article="some") if n.article == "the" and event.kind == "add" else n for n in clause.objects)
            answer = (Doing((Deed(deed.clause, deed.adjuncts, nouns),)),)
            support = recipe.prover.quoted(clause.moment, phrase.span)
            yield Draft("semantic_role.remedy", answer, support, anchor=Anchor(words), subset="explicit")


def alternative(recipe: Recipe) -> Iterator[Draft]:
    """2 tbsp butter or lard | Melt the [butter]. -> What can you use instead of the butter? lard"""
    start, drafts = 0, []
    for line, sentence in enumerate(recipe.kitchen.document.ingredients):
        text, entries = sentence.surface, recipe.history.entries(line)
        names = [plain_name(english.cased(" ".join(name))) for name in names_in(text)]
        are_foods = all(is_a_food(english.head(name)) and recipe.is_known(name) for name in names)
        # In "beef or chicken stock", the first is short for beef stock.
        if len(names) == 2 and text.count(" or ") == 1 and are_foods and entries and (" " in names[0] or " " not in names[1]):
            support = Support((entries[0].event.index,), ((start, start + len(text)),), (f"the list has “{text}”",))
            answer, thing = (Quoted(recipe.naming.spelled(names[1])),), Noun(recipe.naming.spelled(names[0]))
            drafts.append(Draft("semantic_role.alternative", answer, support, thing=thing, subset="explicit"))
        start += len(text) + 1
    yield from drafts[:2]


def optional(recipe: Recipe) -> Iterator[Draft]:
    """rice; 1 leek (optional) | Boil the [rice]. -> Which ingredient is optional? the leek"""
    lines, kitchen = recipe.kitchen.document.ingredients, recipe.kitchen
    marked = [n for n, line in enumerate(lines) if "optional" in line.surface.lower().replace("optionally", "")]
    names = [recipe.naming.spelled(plain_name(kitchen.ingredients[line].name)) for line in marked]
    is_all = "option" not in recipe.steps_text.lower() and all(map(recipe.is_known, names))
    if 0 < len(names) <= 3 and is_all and " and " not in " ".join(names) and kitchen.moments:
        support = Support((0,), reasoning=tuple(f"the list has “{lines[line].surface}”" for line in marked))
        answer, case = things(tuple(map(Noun, names))), "several" if len(names) > 1 else ""
        yield Draft("semantic_role.optional", answer, support, subset="explicit", case=case)

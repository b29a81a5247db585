"""Correcting the kitchen's state: the rest of the recipe follows, and the other questions stay."""

import re
from dataclasses import replace

import pytest

from tests.conftest import as_r2vq
from tests.corrections import HOW_MANY, SAUCE, opened
from tests.kitchens import POTATOES, made_of, places, ruled, written
from tests.markup import recipe
from workbench.competence import Options, generate
from workbench.competence.generation import questions_of
from workbench.competence.prepositions import PrepositionTable
from workbench.corpus import LAYERS, Prediction, WorkbenchError
from workbench.corpus.sentence import NOT_DONE
from workbench.editing.chains import new_chain, set_hidden
from workbench.editing.choices import destinations, fillers
from workbench.editing.difference import why_no_change
from workbench.editing.facts import facts_of, read_as, stops_of
from workbench.editing.losses import Loss
from workbench.editing.places import Place, sentences_of
from workbench.editing.predicates import set_frame
from workbench.editing.revising import rule, verify
from workbench.editing.state import foods_named, holding, tickables, unruled
from workbench.formats.reading import read_numbered
from workbench.recipes.kitchen.model import Trust
from workbench.recipes.kitchen.simulation import cook
from workbench.screens.widgets.recipe_graph import lay_out_graph
from workbench.screens.widgets.recipe_grid import RecipeGrid
from workbench.services.correcting import Correcting
from workbench.store import Filter

FRY, STIR, MIX, STIR_IN, POUR = range(5)
ALL = (1, 2, 3, 4, 5)
AS_READ = [(1, 2), (1, 2), (3, 4), (3, 4, 5), ALL]


def as_labels(kitchen):
    return tuple(state._replace(confidence=1.0, confidences=()) for state in kitchen.states())


def with_hidden(document, event, key, name):
    kitchen = cook(document)
    stop = stops_of(kitchen)[event]
    place, old = stop.place, next(fact.value for fact in facts_of(kitchen, stop) if fact.key == key)
    return set_hidden(document, place, key, old, new_chain(document, place, name))


@pytest.fixture(scope="module")
def potatoes(annotator):
    return annotator.annotate([written(*POTATOES)])[0]


@pytest.fixture
def work(store, potatoes):
    return opened(store, potatoes)


def test_the_ingredients_are_offered_to_tick_and_then_the_mixtures(potatoes):
    kitchen = cook(potatoes)
    assert made_of(kitchen) == AS_READ
    assert [(row.name, row.lines, row.note) for row in tickables(kitchen, kitchen.moments[MIX])] == [
        ("potatoes", {0}, "from step 1; 4 potatoes"),
        ("oil", {1}, "from step 1; 2 tbsp oil"),
        ("yogurt", {2}, "first used here; 1 cup yogurt"),
        ("mint", {3}, "first used here; 1 tbsp mint"),
        ("paprika", {4}, "from step 1; 1 tsp paprika"),
        ("all of: potatoes and oil", {0, 1}, "was in the skillet"),
    ]
    with pytest.raises(WorkbenchError, match="Tick at least one"):
        holding(kitchen, Place(MIX, 0), kitchen.moments[MIX], ())


@pytest.fixture(scope="module")
def pots(annotator):
    """The whites are read as the biscuits, and the curd as an ingredient that the list lacks."""
    steps = (
        "Separate the eggs.\nPut the yolks in a saucepan with half the sugar, the lemon juice and the butter.\n"
        "Stir over a low heat for 8 minutes.\nCrush the biscuits and press into four ramekins.\n"
        "Whisk the whites until stiff, then fold in the rest of the sugar.\nPour the curd over the base.\n"
        "Top with the meringue and grill for 2 minutes."
    )
    kitchen = cook(annotator.annotate([written("3 eggs; 150 g sugar; 2 lemons; 50 g butter; 6 biscuits", steps)])[0])
    return holding(kitchen, stops_of(kitchen)[5].place, kitchen.moments[5], {0})


def test_eggs_by_themselves_are_not_taken_out_of_a_custard(pots):
    kitchen = cook(pots)
    assert made_of(kitchen)[5:7] == [(1,), (1, 2)] and kitchen.moments[5].left_at.names != ("saucepan",)


def test_a_persons_name_for_a_food_is_used_by_the_later_steps_and_the_questions(pots):
    document = with_hidden(with_hidden(pots, 2, "Result", "lemon curd"), 6, "Result", "meringue")
    pour, top = cook(document).moments[7:9]
    assert {entity.name: referent.holder.lines for entity, referent in pour.referents.items()} == {
        "curd": 0b01111,
        "base": 0b10000,
    }
    assert [referent.holder.lines for referent in top.referents.values()] == [0b00011]
    answers = {question.question: question.answer for question in generate(document)}
    assert answers["How long do you stir the lemon curd?"] == "for 8 minutes"
    assert answers["What goes into the lemon curd?"] == "the eggs, sugar, lemons and butter"
    assert answers["What goes into the meringue?"] == "the eggs and sugar"  # settled by what the whites hold


def test_the_names_offered_for_a_result_are_those_that_the_text_goes_on_to_use(pots):
    kitchen = cook(pots)
    offered = {option.name for option in fillers(kitchen, stops_of(kitchen)[2], "Result")}
    assert offered == {"whites", "curd", "base", "meringue"}


def test_a_persons_name_overrules_the_texts():
    document = recipe("Mix the [flour] and [milk]. Whisk for a minute. Rest the [batter|I].")
    assert "How long do you whisk the batter?" in [question.question for question in generate(document)]
    renamed = with_hidden(document, 1, "Result", "slurry")
    assert "How long do you whisk the slurry?" in [question.question for question in generate(renamed)]


def test_a_persons_name_is_also_for_what_the_action_takes_if_that_has_none():
    document = recipe("Mix the [pasta], [sauce], [cheese], [milk] and [peas]. Bake for an hour.")
    renamed = with_hidden(document, 1, "Result", "gratin")
    assert "How long do you bake the gratin?" in [question.question for question in generate(renamed)]


def test_a_guess_that_the_kitchen_never_used_is_not_what_an_edit_replaces():
    document = recipe("Heat the [oil] in a [pan|H]. Add[Habitat=wok] the [leek].")
    first, second = sentences_of(document)
    _, wok = second.events[0].hidden[0]
    guessed = replace(second, predictions=(Prediction("hidden", 0, f"Habitat={wok}", 0.5),))
    kitchen = cook(replace(document.with_step_sentences([first, guessed]), predicted=("hidden",)))
    replaced = [read_as(kitchen, stops_of(kitchen)[1], "Habitat", wok, new) for new in ("", "wok", "oven")]
    assert replaced == ["pan", "pan", ""]


@pytest.mark.parametrize(
    ("event", "name", "expected"),
    [
        (FRY, "mint", [(1, 2, 4), (1, 2, 4), (3, 4), (3, 4, 5), ALL]),
        (STIR_IN, "potatoes oil", [(1, 2), (1, 2), (3, 4), ALL, ALL]),
        (MIX, "potatoes oil", [(1, 2), (1, 2), (1, 2, 3, 4), ALL, ALL]),
        (POUR, "paprika", [(1, 2), (1, 2), (3, 4), (3, 4, 5), (1, 2, 3, 4)]),
    ],
)
def test_the_rest_follows_a_ruling(potatoes, event, name, expected):
    assert made_of(cook(ruled(cook(potatoes), event, *name.split()))) == expected


def test_what_is_ruled_out_stays_out_of_the_next_event(potatoes):
    assert made_of(cook(ruled(cook(potatoes), FRY, "oil")))[:2] == [(1,), (1,)]


@pytest.mark.parametrize("name", ["salt", "fish sauce", "gochujang"])
def test_a_food_that_the_recipe_never_names_is_added_and_taken_out_like_any_other(potatoes, name):
    kitchen = cook(potatoes)
    kitchen = cook(holding(kitchen, Place(STIR, 0), kitchen.moments[STIR], {0, 1}, [name]), unedited=kitchen)
    has_it = [any(leaf.name == name for food in m.outputs for leaf in food.ingredients) for m in kitchen.moments]
    assert has_it == [False, True, False, False, True]
    assert (name, {5}, "from step 1; not in the list") in tickables(kitchen, kitchen.moments[POUR])
    assert made_of(cook(ruled(kitchen, STIR, name))) == AS_READ


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Salt and  Pepper", ["salt", "pepper"]),
        ("salt, oil & lemon juice,", ["salt", "oil", "lemon juice"]),
        ("half and half", ["half and half"]),
        ("sweet and sour sauce", ["sweet and sour sauce"]),
        ("a=b|c", ["a b c"]),
    ],
)
def test_several_foods_are_typed_at_once(typed, names):
    assert foods_named(typed) == names


@pytest.mark.parametrize("typed", ["3", "?", ","])
def test_a_food_needs_a_name(typed):
    with pytest.raises(WorkbenchError, match="name"):
        foods_named(typed)


def test_the_actions_that_an_answer_leaves_out_are_offered_first():
    document = recipe("Melt the [butter]. Chop the [leek]. Add the [flour] and stir[]. Season.")
    offered = destinations(document, stops_of(cook(document)), (2, 0))
    assert [(option.chain, option.note) for option in offered] == [
        *((stop, "left out") for stop in "143"),
        *((stop, "the answer rests on it") for stop in "20"),
    ]


def test_a_question_that_went_has_a_reason_and_can_be_kept(store):
    def add(work, name):
        moment = work.kitchen.moments[1]
        work.edit(holding(work.kitchen, Place(1, 0), moment, moment.lines, [name]), name)
        return next(loss for loss in work.losses.values() if loss.proposal and loss.proposal.question == HOW_MANY)

    def counts():
        return [q.answer for q in store.asked.page(Filter()) if q.question == HOW_MANY]

    work = opened(store, SAUCE)
    assert counts() == ["four"]
    loss = add(work, "salt")
    assert (loss.reason, loss.proposal.answer, counts()) == ("readers would not agree on the count", "five", [])
    work.keep(loss.proposal)
    assert counts() == ["five"] and store.asked.get(loss.proposal.id).decision == "accepted"
    assert work.undo_keeping() == loss.proposal and counts() == [] and loss in work.losses.values()
    work.keep(loss.proposal)
    loss = add(work, "pepper")
    assert counts() == [] and work.undo_keeping() is None
    work.keep(loss.proposal)

    later = Correcting(store, SAUCE.id, "bo")
    loss = add(later, "nutmeg")
    assert counts() == ["six"] and len(later.outdated) == 1
    later.keep(loss.proposal)
    assert counts() == ["seven"]


def test_a_question_that_no_rule_asks_any_more_says_what_changed(store):
    work = opened(store, recipe("Chop[Tool=knife] the [leek]. Fry it in a [pan|H]."))
    work.edit(rule(work.document, Place(0, 0), NOT_DONE), "not done")
    assert set(work.losses) == {old.id for old, new in work.changes if new is None}
    assert Loss("no rule asks it, now that “chop” in step 1 is not done") in work.losses.values()


def test_the_rest_follows_a_place(potatoes):
    kitchen = cook(with_hidden(potatoes, MIX, "Habitat", "jug"))
    assert places(kitchen)[MIX:] == ["mix: jug", "stir: jug", "pour: skillet"]


def test_a_ruling_is_reversed_taken_back_and_undone(work, potatoes):
    questions = work.questions
    work.edit(ruled(work.kitchen, FRY, "mint"), "in")
    work.edit(ruled(work.kitchen, FRY, "mint"), "out")
    assert made_of(work.kitchen) == AS_READ
    work.undo()
    assert made_of(work.kitchen)[STIR] == (1, 2, 4)
    work.edit(unruled(work.document, Place(FRY, 0)), "taken back")
    assert (made_of(work.kitchen), work.questions) == (AS_READ, questions)
    work.undo()
    work.undo()
    assert (work.document, work.questions) == (potatoes, questions)


def test_a_ruling_outlives_an_export_and_a_new_annotation(work, store, command):
    work.edit(ruled(work.kitchen, FRY, "mint"), "in")
    ((_, exported),) = read_numbered(as_r2vq(work.document).encode(), "export")
    command("annotate", "--again")
    assert made_of(cook(exported))[STIR] == made_of(cook(store.library.get("test")))[STIR] == (1, 2, 4)


def test_confirmed_contents_are_certain_and_outlast_an_earlier_ruling(potatoes):
    kitchen = cook(potatoes)
    assert kitchen.moments[STIR].trust.contents < 1
    kitchen = cook(holding(kitchen, Place(STIR, 0), kitchen.moments[STIR], {0, 1}))
    fact = next(fact for fact in facts_of(kitchen, stops_of(kitchen)[STIR]) if fact.sort == "state")
    assert (made_of(kitchen), kitchen.moments[STIR].trust.contents, fact.claims) == (AS_READ, 1, ())
    assert made_of(cook(ruled(kitchen, FRY, "mint")))[:2] == [(1, 2, 4), (1, 2)]


def test_verifying_keeps_the_state_as_labels(work, store, potatoes):
    work.edit(ruled(work.kitchen, FRY, "mint"), "in")
    seen = as_labels(work.kitchen)
    work.edit(verify(work.document, "ana", LAYERS), "verified")
    again = Correcting(store, potatoes.id, "bo")
    assert again.document.states == seen
    assert as_labels(again.kitchen) == seen
    again.undo()
    assert store.library.get(potatoes.id).states == ()


@pytest.mark.parametrize("role", ["Habitat=sink", "Tool=brush"])
def test_verifying_adds_no_predicted_role_to_the_state_that_was_seen(store, role):
    document = recipe(f"Wash[{role}] the [leek].")
    (sentence,) = sentences_of(document)
    predicted = Prediction("hidden", 0, "=".join(sentence.events[0].hidden[0]), 0.9)
    document = document.with_step_sentences([replace(sentence, predictions=(predicted,))])
    work = opened(store, replace(document, predicted=("hidden",)))
    seen = as_labels(work.kitchen)
    work.edit(verify(work.document, "ana", LAYERS), "verified")
    assert as_labels(work.kitchen) == work.document.states == seen


def test_the_labels_of_a_verified_recipe_overrule_the_networks(potatoes):
    first, second, *rest = as_labels(cook(potatoes))
    document = replace(potatoes, states=(first, second._replace(made_of=(1, 2, 4)), *rest))
    assert made_of(cook(document))[STIR] == (1, 2)
    assert made_of(cook(verify(document, "ana", LAYERS)))[STIR] == (1, 2, 4)


def test_an_edit_to_a_verified_recipe_brings_its_labels_up_to_date(work):
    work.edit(verify(work.document, "ana", LAYERS), "verified")
    verified = work.document
    work.edit(ruled(work.kitchen, MIX, "potatoes", "oil"), "in")
    assert [state.made_of for state in work.document.states] == [(1, 2), (1, 2), (1, 2, 3, 4), ALL, ALL]
    assert as_labels(work.kitchen) == work.document.states
    work.undo()
    work.edit(with_hidden(work.document, STIR, "Habitat", "wok"), "a wok")
    assert [state.place[0] for state in work.document.states[:3]] == ["skillet", "wok", "bowl"]
    work.undo()
    assert work.document == verified


def test_questions_that_an_edit_does_not_concern_stay_as_they_are(store):
    steps = (
        "Fry the [leek] in a [pan|H]. Add the [ham]. Whisk the [eggs] in a [bowl|H]. Grate the [cheese]. "
        "Toast the [bread]. Slice the [tomato]. Chop the [parsley]."
    )
    work = opened(store, recipe(steps))

    def unconcerned():
        return [(q.id, q.question, q.answer) for q in work.questions if not {0, 1} & set(q.evidence.events)]

    def orders():
        return [(q.question, q.answer) for q in work.questions if q.rule == "event_order.first"]

    before = unconcerned(), orders()
    work.edit(with_hidden(work.document, 1, "Habitat", "wok"), "a wok")
    assert any(change.is_visible for change in work.changes) and all(before)
    assert (unconcerned(), orders()) == before


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda d: with_hidden(d, 0, "Tool", "cleaver"), ""),
        (lambda d: with_hidden(d, 1, "Tool", "tongs"), "“add” is read as negated, so nothing is asked about it"),
        (lambda d: set_frame(d, Place(0, 0), "CUT"), "it was read so already, or no question asks about it"),
    ],
)
def test_an_edit_with_no_effect_says_why(store, edit, reason):
    work = opened(store, recipe("Chop the [leek]. !Do not add[] [salt]."))
    was = work.kitchen
    work.edit(edit(work.document), "an edit")
    assert why_no_change(was, work.kitchen, work.changes) == reason


def doubting(kitchen, event, trust):
    """The kitchen, sure of all but one event."""
    moments = tuple(replace(m, trust=trust if m.event.index == event else Trust()) for m in kitchen.moments)
    return replace(kitchen, moments=moments)


STEW = recipe("Fry the [leek] in a [pot|H]. Add the [ham]. Simmer for an hour. Grate the [cheese] into a [bowl|H].")


@pytest.mark.parametrize(
    ("trust", "question", "doubt"),
    [
        (
            Trust(contents=0.4),
            "What do you simmer for an hour?",
            "after “simmer” in step 3, the food holds leek and ham (40%)",
        ),
        (Trust(place=0.4), "Where do you simmer the leek and ham?", "the place of “simmer” in step 3 is the pot (40%)"),
    ],
)
def test_a_questions_confidence_covers_the_inferred_facts_behind_it(trust, question, doubt):
    kitchen = doubting(cook(STEW), 2, trust)
    asked = {q.question: q for q in questions_of(kitchen, Options(min_confidence=0.5), PrepositionTable())}
    assert (asked[question].confidence, asked[question].status) == (0.4, "dropped")
    assert asked[question].evidence.doubts == (doubt,)
    assert (asked["How is the leek cooked?"].confidence, asked["How is the leek cooked?"].status) == (1, "kept")


def test_gold_annotation_leaves_what_is_inferred_uncertain():
    confidence = {q.question: q.confidence for q in generate(STEW)}
    assert 0.5 < confidence["What do you simmer for an hour?"] < 1 == confidence["What do you fry the leek in?"]


@pytest.mark.parametrize(
    ("trust", "in_the_graph", "in_the_grid"),
    [(Trust(), [], []), (Trust(contents=0.3), ["simmer?"], ["leek", "ham"]), (Trust(place=0.3), [], ["leek", "ham"])],
)
def test_the_graph_and_the_grid_mark_what_is_doubtful(trust, in_the_graph, in_the_grid):
    kitchen = doubting(cook(STEW), 2, trust)
    graph, *_ = lay_out_graph(kitchen, "Stew", 120, is_roomy=False).draw(0, ())
    assert [word for line in graph for word in line.plain.split() if "?" in word] == in_the_graph
    grid, *_ = RecipeGrid(kitchen, 120).draw(-1, ())
    assert [line.plain.split()[0] for line in grid if re.search(r"\S\?", line.plain)] == in_the_grid

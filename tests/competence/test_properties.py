"""What holds for any recipe, however senseless."""

from collections import defaultdict

import networkx as nx
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import SAMPLES
from tests.markup import recipe
from workbench.competence import generate
from workbench.language.en import inflection as english
from workbench.recipes.kitchen.simulation import cook
from workbench.recipes.views import event_graph, habitat_grid, habitat_index
from workbench.screens.widgets.recipe_graph import lanes

FOODS = ["leek", "ham", "rice", "peas", "eggs", "flour", "butter", "water", "salt"]
STEPS = [
    "Chop the [{a}].",
    "Mix[Result={made}] the [{a}] and [{b}] in a [{vessel}|H].",
    "Add the [{a}].",
    "Add the [{a}] to the [{b}].",
    "Stir[Habitat={vessel}] in the [{a}].",
    "Fry the [{a}] in the [{vessel}|H] for 5 minutes.",
    "Simmer until soft.",
    "Bake[Drop={a}|Result={made}] at 200 degrees.",
    "Transfer the [{a}] to another [{vessel}|H].",
    "Pour the [{made}|I] over the [{a}].",
    "Remove the [{a}] and set[] aside.",
    "Drain the [{a}].",
    "Discard the [{a}].",
    "Season with [{a}], if desired.",
    "Top the [{a}] with [{b}].",
    "Grease the [{vessel}|H] with [{a}].",
    "Serve hot.",
]
DIVIDING = ["Dip the [{a}] in the [{b}].", "Spoon half of the [{a}] into a [{vessel}|H]."]


def recipes(templates):
    step = st.builds(
        str.format,
        st.sampled_from(templates),
        a=st.sampled_from(FOODS),
        b=st.sampled_from(FOODS),
        vessel=st.sampled_from(["pan", "bowl", "pot", "plate"]),
        made=st.sampled_from(["batter", "mixture", "sauce"]),
    )
    return st.lists(step, min_size=1, max_size=10).map(" ".join).map(recipe)


ANY = recipes(STEPS + DIVIDING)


@settings(max_examples=300)
@given(recipes(STEPS))
def test_an_ingredient_is_in_one_place_at_a_time_unless_divided(document):
    for moment in cook(document).moments:
        origins = [(leaf.name, leaf.event, leaf.span) for food in moment.after for leaf in food.ingredients]
        assert len(origins) == len(set(origins))


@settings(max_examples=300)
@given(ANY)
def test_the_grid_the_index_and_the_graph_agree(document):
    kitchen = cook(document)
    graph, index = event_graph(kitchen), habitat_index(kitchen)
    assert all(earlier < later for earlier, later in graph.edges)
    assert all(row.count("●") == 1 for row in lanes(graph).values())
    for row in habitat_grid(kitchen):
        events = sorted(row.cells)
        assert all(nx.has_path(graph, events[0], event) for event in events)
        for event, use in row.cells.items():
            assert use is None or event in [moment.event.index for moment, _ in index[use.utensil]]


@settings(max_examples=200)
@given(ANY)
def test_every_ingredient_in_an_answer_is_one_that_the_recipe_has_by_then(document):
    moments = cook(document).moments
    for question in generate(document):
        if question.status == "kept" and question.evidence.events:
            # What a thing holds is asked of its last state, which is its latest evidence.
            event = max(question.evidence.events) if question.family == "lifespan" else question.evidence.events[0]
            so_far = english.content_words(
                document.text[document.text.find("\n\n") + 1 : moments[event].event.sentence[1]]
            )
            hidden = {
                word for m in moments[: event + 1] for e in m.event.hidden for word in english.content_words(e.name)
            }
            named = english.content_words(" ".join(question.answers)) & set(map(english.singular, FOODS))
            assert named <= so_far | hidden, question


@settings(max_examples=200)
@given(ANY)
def test_no_wording_has_two_answers_and_all_evidence_points_into_the_recipe(document):
    questions, by_wording = generate(document), defaultdict(list)
    assert len({question.id for question in questions}) == len(questions)
    for question in questions:
        assert bool(question.reason) == (question.status == "dropped")
        assert all(0 <= start < end <= len(document.text) for start, end in question.evidence.spans)
        if question.status == "kept":
            assert question.evidence.events and question.evidence.spans and question.evidence.reasoning
            by_wording[question.question].append(question)
    for alike in by_wording.values():
        assert len({question.subset for question in alike}) == len(alike)
        assert set.intersection(*(set(question.answers or [""]) for question in alike))


SOUP_OF_WORDS = st.lists(
    st.sampled_from(
        "Add[] cut[Tool=knife] boil[Result=x] stirring[] let bring deep fry[] "
        "[leek] [pan|H] [spoon|T] [it] [cup|H]"
        " the a of to in"
        " into with until if not or and then except ( ) - , ; 5 minutes half remaining together".split()
    ),
    min_size=1,
    max_size=14,
)


@settings(max_examples=500)
@given(st.lists(SOUP_OF_WORDS, min_size=1, max_size=3))
def test_any_order_of_words_gives_well_formed_questions_or_none(sentences):
    document = recipe(" ".join(f"!{' '.join(words)}." for words in sentences))
    assert all(question.question.endswith("?") for question in generate(document))


def test_output_does_not_depend_on_hash_seeds(command):
    outputs = {command("ask", SAMPLES, "--format", "jsonl", PYTHONHASHSEED=seed).stdout for seed in ("1", "2", "3")}
    assert len(outputs) == 1
    assert outputs.pop().count("\n") > 1000

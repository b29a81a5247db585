"""The kitchen format: written, read, refused, and added to a store."""

import json
from dataclasses import replace

import pytest

from tests.kitchens import POTATOES, as_lines, labelled, written
from workbench.corpus import InputError
from workbench.corpus.states import EventState
from workbench.formats import states
from workbench.formats.reading import read_numbered
from workbench.recipes.kitchen.simulation import cook
from workbench.store.documents import Added

LABELS = (
    EventState(1, 0, (1,)),
    EventState(2, 0, (2,), ("pan", "skillet")),
    EventState(2, 26, (1, 2), ("pan", "skillet")),
    EventState(2, 46, (1, 2, 3), ("pan",), maybe=(4,)),
)


def read(text, name="kitchens.jsonl"):
    return [item for _, item in read_numbered(text.encode(), name)]


def read_one(recipe):
    (item,) = read(as_lines(recipe))
    return item


def test_an_event_is_found_by_its_verb_or_by_its_offset():
    assert read_one(labelled()).states == read_one(labelled(verb=None, nth=None, start=46)).states == LABELS


def test_an_offset_is_carried_over_a_step_that_is_tidied():
    recipe = labelled() | {"steps": ["1.  Stir,   then stir the pears."]}
    document = read_one(recipe | {"events": [{"step": 1, "start": 17, "made_of": [1]}]})
    assert [document.text[at:] for at in document.state_at] == ["stir the pears."]


def test_what_is_written():
    document = written("2 pears; 1 tbsp crème fraîche", "Sauté the pears. Stir-fry well.")
    state = EventState(1, 17, (1, 2), ("wok",), confidence=0.75, tool=("spoon",), confidences=(0.8, 0.9, 0.6))
    line = states.write(document, [state])
    assert line.count("\n") == 1 and json.loads(line) == {
        "id": "test",
        "ingredients": ["2 pears", "1 tbsp crème fraîche"],
        "steps": ["Sauté the pears. Stir-fry well."],
        "events": [
            {
                "step": 1,
                "start": 17,
                "verb": "Stir",
                "made_of": [1, 2],
                "place": ["wok"],
                "tool": ["spoon"],
                "confidence": 0.75,
                "confidences": {"made_of": 0.8, "place": 0.9, "tool": 0.6},
            },
        ],
    }


def test_labels_make_the_round_trip():
    document = read_one(labelled(maybe=[], tool=["spoon"]))
    assert read(states.write(document, document.states)) == [document]


def test_predicted_states_do_not_come_back_as_labels(annotator):
    (document,) = annotator.annotate([written(*POTATOES)])
    (again,) = read(states.write(document, cook(document).states()))
    assert (again.id, again.text, again.states) == (document.id, document.text, ())


@pytest.mark.parametrize("events", [[], None, "a picnic", ["Easter"], [{"name": "Easter"}]])
def test_events_of_another_sort_are_ignored(events):
    assert read_one(labelled() | {"events": events}).states == ()


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        (labelled(step=3), "its event 4 needs a step from 1 to 2"),
        (labelled(step=0), "its event 4 needs a step from 1 to 2"),
        (labelled(step="2"), "its event 4 needs a step from 1 to 2"),
        (labelled(made_of=[5]), "its event 4 needs a list of ingredient lines from 1 to 4 as its made_of"),
        (labelled(made_of="pears"), "its event 4 needs a list of ingredient lines from 1 to 4 as its made_of"),
        (labelled(maybe=[0]), "its event 4 needs a list of ingredient lines from 1 to 4 as its maybe"),
        (labelled(place="pan"), "its event 4 needs a list of nouns as its place"),
        (labelled(tool=[1]), "its event 4 needs a list of nouns as its tool"),
        (labelled(verb="boil"), "its event 4 needs a start, or a verb that its step has"),
        (labelled(nth=3), "its event 4 needs a start, or a verb that its step has"),
        (labelled(start=47), "its event 4 starts at 47, where no word of its step does"),
        (labelled(start=-1), "its event 4 starts at -1, where no word of its step does"),
        (labelled(start=999), "its event 4 starts at 999, where no word of its step does"),
        (
            labelled() | {"steps": ["Peel the pears.", "", "Melt the butter."]},
            "its events refer to steps by number, so the steps must be a list with no empty item",
        ),
    ],
)
def test_a_bad_label_is_refused_with_its_file_line_and_cause(recipe, cause):
    before, error, after = read(as_lines(labelled("before"), recipe, labelled("after")))
    assert isinstance(error, InputError) and str(error) == f"kitchens.jsonl:2: skipped a recipe: {cause}"
    assert before.states == after.states == LABELS


def test_a_stored_recipe_gains_labels_and_keeps_its_annotation(store, annotator):
    document = read_one(labelled())
    bare = replace(document, states=())
    assert store.library.add(bare) is Added.NEW
    store.library.update(annotated := annotator.annotate([bare]))
    for again in (document, document, bare):
        assert store.library.add(again) is Added.SAME
        assert store.library.get("pears") == replace(annotated[0], states=LABELS)


def test_labels_are_never_replaced(store):
    store.library.add(read_one(labelled()))
    assert store.library.add(read_one(labelled(made_of=[3]))) is Added.CONFLICT
    assert store.library.get("pears").states == LABELS


def test_labels_do_not_go_to_another_recipe_of_the_same_id(store):
    store.library.add(written("2 figs", "Slice the figs.", "pears"))
    assert store.library.add(read_one(labelled())) is Added.CONFLICT
    assert store.library.get("pears").states == ()


SLAW = "# Slaw\n\n## Ingredients\n\n- 1 cabbage\n\n### Dressing\n\n- 3 tbsp oil\n\n## Method\n\n1. Shred the cabbage.\n"


def test_headings_are_stored(store):
    (document,) = read(SLAW, "slaw.md")
    store.library.add(document)
    assert store.library.get(document.id).groups == ("", "Dressing")


def test_a_recipe_stored_without_its_headings_is_the_same_recipe(store, annotator):
    (document,) = read(SLAW, "slaw.md")
    store.library.add(bare := replace(document, groups=()))
    assert store.library.add(document) is Added.SAME
    store.library.update(annotator.annotate([bare]))
    assert store.library.add(document) is Added.SAME

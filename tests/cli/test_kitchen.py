"""Exporting, scoring and fitting the kitchen, by the real command."""

import json

import pytest

from tests.corrections import opened
from tests.kitchens import POTATOES, as_lines, labelled, made_of, ruled, written
from workbench.corpus import LAYERS
from workbench.editing.revising import verify
from workbench.formats import read_file


@pytest.fixture
def imported(command, tmp_path, parser):
    def run(*recipes, expect=0):
        (tmp_path / "kitchens.jsonl").write_text(as_lines(*recipes), "utf-8")
        return command("import", "kitchens.jsonl", expect=expect)

    return run


def test_a_bad_label_is_reported_and_the_rest_imported(imported, store):
    result = imported(labelled("good"), labelled("bad", step=9), expect=1)
    assert "kitchens.jsonl:2: skipped a recipe: its event 4 needs a step from 1 to 2" in result.stderr
    assert [(document.id, len(document.states)) for document in store.documents()] == [("good", 4)]


@pytest.mark.slow
def test_the_export_has_the_state_of_each_annotated_recipe(imported, command):
    imported(labelled(made_of=[4]))
    command("annotate")
    imported(labelled("plain"))
    result = command("export", "--format", "kitchen")
    (recipe,) = map(json.loads, result.stdout.splitlines())
    assert "Left out 1 recipe with no annotation" in result.stderr
    assert (recipe["id"], recipe["steps"]) == ("pears", labelled()["steps"])
    assert [(e["step"], e["start"], e["verb"], e["made_of"], e["place"]) for e in recipe["events"]] == [
        (1, 0, "Peel", [1], []),
        (2, 0, "Melt", [2], ["pan"]),
        (2, 26, "Add", [1, 2], ["pan"]),
        (2, 46, "add", [1, 2, 3], ["pan"]),
    ]
    assert all(0.5 < event["confidence"] < 1 for event in recipe["events"])


@pytest.mark.slow
def test_evaluating_scores_against_the_labels(imported, command):
    imported(labelled("right"), labelled("other", made_of=[3]), labelled("elsewhere", place=["wok"]))
    scores = json.loads(command("annotate", "--evaluate", "--json").stdout)["kitchen"]
    expected = {"recipes": 3, "events": 12, "found": 100, "made_of": 91.7, "place": 88.9, "state": 83.3}
    assert {name: scores[name] for name in expected} == expected
    table = command("annotate", "--evaluate", "--folds", 3, "--layer", "kitchen").stdout
    assert "The kitchen: 12 events of 3 recipes" in table and "in 3 folds" in table


@pytest.mark.slow
@pytest.mark.long
def test_fitting_gives_networks_that_the_export_goes_by(imported, command, tmp_path):
    imported(*(labelled(name) for name in "abc"))
    command("annotate")
    assert "Fitted kitchen on 3 recipes" in command("annotate", "--fit", "--layer", "kitchen").stdout
    folder = tmp_path / "store.sqlite.models"
    assert {path.name.partition("-")[0] for path in folder.iterdir()} == {"kitchen"}
    assert json.loads(command("annotate", "--evaluate", "--json").stdout)["kitchen"]["state"] == 100
    (folder / "kitchen-taking.npz").write_text("cut short")
    assert "kitchen-taking.npz: is damaged" in command("export", "--format", "kitchen", expect=1).stderr


@pytest.mark.slow
def test_a_verified_recipe_is_fitted_on_and_exported_as_labels(store, annotator, command, tmp_path):
    work = opened(store, annotator.annotate([written(*POTATOES)])[0])
    work.edit(ruled(work.kitchen, 0, "mint"), "in")
    assert "verified or labelled" in command("annotate", "--fit", "--layer", "kitchen", expect=1).stderr
    work.edit(verify(work.document, "ana", LAYERS), "verified")
    assert "Fitted kitchen on 1 recipe," in command("annotate", "--fit", "--layer", "kitchen").stdout
    command("export", "--format", "kitchen", "--verified", "-o", "out.jsonl")
    (exported,) = read_file(tmp_path / "out.jsonl")
    assert [state.made_of for state in exported.states] == made_of(work.kitchen)
    assert exported.states[0].made_of == (1, 2, 4)

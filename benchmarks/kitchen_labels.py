"""Join the labels of labels/kitchens/ to the texts that they are of, and say how far two labellings agree.

usage: kitchen_labels.py DATA OUT.jsonl

DATA has cookbook/, recipes/ and r2vq/train.text.jsonl. OUT is in the kitchen format, ready to import.
"""

import json
import sys
from pathlib import Path
from typing import Any

from workbench import api
from workbench.corpus.states import EventState
from workbench.recipes.kitchen.scoring import mark

LABELS = Path(__file__).parent.parent / "labels" / "kitchens"

Recipe = dict[str, Any]


def _recipes(path: Path) -> dict[str, Recipe]:
    with path.open(encoding="utf-8") as file:
        return {recipe["id"]: recipe for recipe in map(json.loads, file)}


def _text_of(path: Path) -> Recipe:
    (document,) = api.read(path, kind="recipe")
    steps = [" ".join(sentence.surface for sentence in step.sentences) for step in document.steps]
    return {"ingredients": [line.surface for line in document.ingredients], "steps": steps}


def joined(data: Path) -> list[Recipe]:
    files = {path.stem: path for path in (*data.glob("recipes/*/*"), *data.glob("cookbook/*.md"))}
    r2vq = _recipes(data / "r2vq" / "train.text.jsonl")
    return [
        *(_text_of(files[name]) | labels for name, labels in _recipes(LABELS / "cookbook.jsonl").items()),
        *(r2vq[name] | labels for name, labels in _recipes(LABELS / "r2vq.jsonl").items()),
        *_recipes(LABELS / "written.jsonl").values(),
    ]


def _states(recipe: Recipe) -> dict[tuple[int, int], EventState]:
    states = (EventState(**event) for event in recipe["events"])
    return {(state.step, state.start): state for state in states}


def agreement() -> str:
    """A line that either labeller counts both ways is left out, and places agree if they share a noun."""
    first = _recipes(LABELS / "cookbook.jsonl") | _recipes(LABELS / "r2vq.jsonl")
    second = _recipes(LABELS / "second.jsonl")
    events, contents, places = 0, [], []
    for name, recipe in second.items():
        ours, theirs = _states(first[name]), _states(recipe)
        events += len(ours.keys() | theirs.keys())
        for one, other in ((ours[key], theirs[key]) for key in ours.keys() & theirs.keys()):
            contents.append(mark(one._replace(maybe=(*one.maybe, *other.maybe)), other).made_of)
            if one.place and other.place:
                places.append(not set(one.place).isdisjoint(other.place))
    return (
        f"{len(second)} recipes labelled twice: both have {len(contents) / events:.1%} of {events} events, and agree "
        f"on the ingredients of {sum(contents) / len(contents):.1%} and the place of {sum(places) / len(places):.1%}"
    )


if __name__ == "__main__":
    data_folder, out = map(Path, sys.argv[1:])
    recipes = joined(data_folder)
    out.write_text("".join(json.dumps(recipe, ensure_ascii=False) + "\n" for recipe in recipes), encoding="utf-8")
    print(f"{len(recipes)} recipes, with {sum(len(recipe['events']) for recipe in recipes)} events, in {out}")
    print(agreement())

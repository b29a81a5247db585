"""The scales of a finished study that came with no rubric."""

from collections.abc import Collection, Mapping
from typing import Any

from workbench.corpus import WorkbenchError
from workbench.study.rubric import read_rubric

# Not qg-stec: its names are common ones, and its best score is the lowest.
_LENDING_RUBRICS = ("competence", "wh")


def guessed_rubric(scores: Mapping[str, Collection[int]]) -> tuple[dict[str, Any], str]:
    """From the scores given for each criterion. With what the user should be told."""
    criteria, notes = {}, []
    for name, given in scores.items():
        if lent := _built_in_scale(name, given):
            rubric, criteria[name] = lent
            notes.append(f"{name} has the scale of the rubric {rubric}")
        elif len(given) > 1:
            lowest, highest = min(*given, 1), max(given)
            criteria[name] = {"best": "high", "points": {str(point): "" for point in range(lowest, highest + 1)}}
            notes.append(f"{name} was guessed to run from {lowest} to {highest}")
        else:
            raise WorkbenchError(
                f"every score for {name} is {min(given)}, which does not tell its scale; give --rubric"
            )
    return {"criteria": criteria}, f"Scales: {'; '.join(notes)}. The highest score is best; --rubric sets them."


def _built_in_scale(name: str, given: Collection[int]) -> tuple[str, dict[str, Any]] | None:
    """One of that name, unless the scores look like a shorter scale: 1 to 3 is not the lower part of 1 to 5."""
    for rubric in _LENDING_RUBRICS:
        for built_in, criterion in read_rubric(rubric)["criteria"].items():
            points = sorted(map(int, criterion["points"]))
            if _letters(built_in) == _letters(name) and criterion["best"] == "high" and set(given) <= set(points):
                return (rubric, criterion) if points[0] not in given or points[-1] in given else None
    return None


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))

"""What raters are asked, and on which scales."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from workbench.asset_files import asset_path, read_toml
from workbench.corpus import InputError, WorkbenchError
from workbench.corpus.study import COMMENT, Value
from workbench.paths import typed_path

BUILT_IN = ("competence", "wh", "qg-stec", "forms", "usable")
_ENDS = ("high", "low", "none")
_KEYS = {"label": str, "prompt": str, "best": str, "points": dict, "passes": list, "needs_comment": list}
_RESERVED = (COMMENT, "item", "rater", "text", "question", "answer")  # the other columns of a packet


@dataclass(frozen=True)
class Criterion:
    """`best` is the better end of a scale, or 'none' where the points are options in no order."""

    name: str
    label: str
    prompt: str
    points: Mapping[int, str]
    best: str
    passes: tuple[int, ...]
    needs_comment: tuple[int, ...]

    @property
    def is_a_scale(self) -> bool:
        return self.best != "none"

    @property
    def range(self) -> str:
        return f"{min(self.points)}-{max(self.points)}"

    def badness(self, value: float) -> float:
        """From 0 at the best end to 1 at the worst; for an option, whether it fails."""
        if not self.is_a_scale:
            return float(bool(self.passes) and value not in self.passes)
        share = (value - min(self.points)) / (max(self.points) - min(self.points))
        return 1 - share if self.best == "high" else share


@dataclass(frozen=True)
class Rubric:
    criteria: tuple[Criterion, ...]
    guidelines: str = ""
    shows_answer: bool = True

    def is_scored(self, values: Mapping[str, Value]) -> bool:
        return all(criterion.name in values for criterion in self.criteria)

    def lacks_comment(self, values: Mapping[str, Value]) -> bool:
        return COMMENT not in values and any(values.get(c.name) in c.needs_comment for c in self.criteria)

    def is_finished(self, values: Mapping[str, Value]) -> bool:
        return self.is_scored(values) and not self.lacks_comment(values)

    def in_words(self) -> str:
        parts = [" ".join(paragraph.split()) for paragraph in self.guidelines.split("\n\n")]
        for criterion in self.criteria:
            lines = [f"{criterion.label}: {criterion.prompt}".removesuffix(": ")]
            for point, text in criterion.points.items():
                remark = " (needs a comment)" if point in criterion.needs_comment else ""
                lines.append(f"  {point}  {text}{remark}")
            parts.append("\n".join(lines))
        return "\n\n".join(filter(None, parts))


def read_rubric(name: str) -> dict[str, Any]:
    """A built-in one or a TOML file, checked, in the form that a study stores."""
    path = asset_path(f"rubrics/{name}.toml") if name in BUILT_IN else typed_path(name)
    if not path.is_file():
        raise WorkbenchError(f"{name}: there is no such file or rubric; the built-in ones are {', '.join(BUILT_IN)}")
    table = read_toml(path)
    try:
        if any(point not in range(10) for c in rubric_of(table).criteria for point in c.points):
            raise WorkbenchError("points must be from 0 to 9, since each is typed with one key")
    except WorkbenchError as error:
        text, where = path.read_text("utf-8-sig"), re.match(r"criteria\.[^:]+", str(error))
        at = text.find(f"[{where[0]}]") if where else -1
        raise InputError(str(path), str(error), text.count("\n", 0, at) + 1 if at >= 0 else None) from None
    return table


def rubric_of(table: Mapping[str, Any]) -> Rubric:
    _check_keys(table, {"guidelines": str, "shows_answer": bool, "criteria": dict}, "")
    if not table.get("criteria"):
        raise WorkbenchError("a rubric needs a criterion, under a heading such as [criteria.fluency]")
    criteria = tuple(_criterion(name, entry) for name, entry in table["criteria"].items())
    names = [re.sub(r"[\W_]", "", criterion.name.casefold()) for criterion in criteria]
    if taken := next((name for name in names if names.count(name) > 1 or name in _RESERVED or not name), None):
        raise WorkbenchError(f"criteria.{taken}: the name is taken; choose another")
    return Rubric(criteria, table.get("guidelines", ""), table.get("shows_answer", True))


def _criterion(name: str, entry: object) -> Criterion:
    where = f"criteria.{name}: "
    if not isinstance(entry, dict):
        raise WorkbenchError(f"{where}a criterion needs a heading of its own")
    _check_keys(entry, _KEYS, where)
    written = entry.get("points", {})
    if len(written) < 2 or not all(re.fullmatch(r"-?[0-9]{1,4}", k) and isinstance(v, str) for k, v in written.items()):
        raise WorkbenchError(f'{where}it needs two or more points with descriptions, such as points.1 = "Wrong"')
    if (best := entry.get("best")) not in _ENDS:
        raise WorkbenchError(f'{where}say which end is best: best = "high", "low", or "none" for options in no order')
    points = dict(sorted((int(key), text) for key, text in written.items()))
    for key in ("passes", "needs_comment"):
        if stray := [point for point in entry.get(key, ()) if not isinstance(point, int) or point not in points]:
            raise WorkbenchError(f"{where}{key} has {stray[0]!r}, which is none of its points")
    label = entry.get("label", name.replace("_", " ").capitalize())
    criterion = Criterion(name, label, entry.get("prompt", ""), points, best, (), tuple(entry.get("needs_comment", ())))
    better_half = [point for point in points if criterion.is_a_scale and criterion.badness(point) < 0.5]
    return replace(criterion, passes=tuple(entry.get("passes", better_half)))


def _check_keys(table: Mapping[str, Any], kinds: Mapping[str, type], where: str) -> None:
    for key, value in table.items():
        if key not in kinds or not isinstance(value, kinds[key]):
            raise WorkbenchError(f"{where}{key} is not understood as written; the keys are {', '.join(kinds)}")


@cache
def quick_rubric() -> Rubric:
    """For the quick review, which insists on no comment."""
    rubric = rubric_of(read_rubric("competence"))
    return replace(rubric, criteria=tuple(replace(criterion, needs_comment=()) for criterion in rubric.criteria))

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean

from workbench.corpus.question import RIVAL
from workbench.study.rubric import quick_rubric


@dataclass(frozen=True)
class Means:
    family: str
    subset: str
    questions: int
    by_criterion: dict[str, float]


def means(ratings: Iterable[Mapping[str, int | str]]) -> list[Means]:
    """By family and subset, then by subset, then over all of ours. Each question counts once, whatever its raters."""
    names = {criterion.name for criterion in quick_rubric().criteria}
    groups: dict[tuple[str, str], dict[str, dict[str, list[int]]]] = defaultdict(lambda: defaultdict(dict))
    for rating in ratings:
        if rating["criterion"] in names:
            family, subset = str(rating["family"]), str(rating["subset"])
            totals = () if family == RIVAL else (("all", subset), ("all", "all"))
            for group in {(family, subset), *totals}:
                scores = groups[group][str(rating["criterion"])].setdefault(str(rating["id"]), [])
                scores.append(int(rating["value"]))
    return [
        Means(
            *group,
            questions=len(set[str]().union(*groups[group].values())),
            by_criterion={name: fmean(map(fmean, scores.values())) for name, scores in groups[group].items()},
        )
        for group in sorted(groups, key=lambda group: (group[0] == "all", group[1] == "all", group))
    ]

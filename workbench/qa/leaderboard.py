"""The runs on one release, ranked, as `qa leaderboard --json` gives them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from workbench.corpus.question import FORMS
from workbench.corpus.run import Answered, Example, Settings
from workbench.corpus.text import counted
from workbench.qa import report
from workbench.qa.failures import counts
from workbench.qa.report import Figures


class Entrant(NamedTuple):
    name: str
    description: str
    settings: Settings
    released: int  # the questions that the release has of its split and form
    replies: Sequence[Answered]
    from_tests: Sequence[str] = ()  # the families whose commonest answer is that of the tested questions

    @property
    def answered(self) -> list[Answered]:
        return [result for result in self.replies if result.is_scored]


def leaderboard(release: str, entrants: Sequence[Entrant]) -> Figures:
    """It has a board for each split and form."""
    by_task: dict[tuple[str, str], list[Entrant]] = defaultdict(list)
    for entrant in entrants:
        by_task[entrant.settings.eval_split, entrant.settings.form].append(entrant)
    tasks = sorted(by_task, key=lambda task: (task[0] != "test", task[0], FORMS.index(task[1])))
    boards = [{"split": split, "form": form} | _board(by_task[split, form]) for split, form in tasks]
    return {"release": release, "boards": boards}


def _board(entrants: Sequence[Entrant]) -> Figures:
    whole = [entrant for entrant in entrants if not _why_unranked(entrant)]
    readers = [entrant for entrant in whole if entrant.settings.context != "none"]
    entries = sorted(map(_entry, readers), key=lambda entry: -_exact(entry))
    for key in ("all", "pairs"):
        _rank([entry[key] for entry in entries if entry[key]])
    return {
        "questions": max(entrant.released for entrant in entrants),
        "has_choices": all(result.example.choices for entrant in entrants for result in entrant.replies),
        "ranked": [{"rank": entry["all"].pop("rank")} | entry for entry in entries],
        "floors": list(_floors(whole)),
        "unranked": [_unranked(entrant) for entrant in entrants if _why_unranked(entrant)],
    }


def _exact(entry: Figures) -> float:
    return float(entry["all"]["exact"])


def _rank(rivals: Sequence[Figures]) -> None:
    """Equals share a rank."""
    for figures in rivals:
        figures["rank"] = 1 + sum(other["exact"] > figures["exact"] for other in rivals)


def _why_unranked(entrant: Entrant) -> str:
    """'' for a run that answered every question, and had not seen them."""
    settings = entrant.settings
    if (settings.trained_by or settings.shots) and settings.eval_split == settings.train_split:
        return "tested on the split that it learnt from"
    if len(entrant.answered) == entrant.released:
        return ""
    causes = []
    if len(entrant.replies) != entrant.released:
        if chosen := (*settings.subsets, *settings.families):
            causes.append(f"only {', '.join(chosen)}")
        if settings.max_eval and settings.max_eval < entrant.released:
            causes.append(f"a sample of {settings.max_eval:,}")
        causes = causes or ["predictions are missing" if settings.predictions else "other questions"]
    outcomes = Counter(result.outcome for result in entrant.replies if not result.is_scored)
    causes += [f"{counted(number, 'call')} {outcome.replace('_', ' ')}" for outcome, number in sorted(outcomes.items())]
    return ", ".join(causes)


def _unranked(entrant: Entrant) -> Figures:
    """`at_least` counts every question that it did not answer as wrong."""
    examples = [result.example for result in entrant.answered]
    figures = report.summary(examples, report.scores_of(examples, (result.answer for result in entrant.answered)))
    return {
        "name": entrant.name,
        "description": entrant.description,
        "reason": _why_unranked(entrant),
        "all": figures,
        "at_least": figures["exact"] * len(examples) / max(entrant.released, len(examples)),
    }


def _entry(entrant: Entrant) -> Figures:
    examples, blind = _examples(entrant), _without_context(entrant)
    return {
        "name": entrant.name,
        "description": entrant.description,
        **_breakdown(examples, report.scores_of(examples, (result.answer for result in entrant.replies))),
        "without_context": None if blind is None else report.summary(examples, blind),
        "failures": counts(entrant.replies),
    }


def _examples(entrant: Entrant) -> list[Example]:
    return [result.example for result in entrant.replies]


def _without_context(entrant: Entrant) -> Any:
    """Its scores with no text; None unless it answered every question so."""
    if entrant.settings.context == "none":
        answers = [result.answer for result in entrant.replies]
    else:
        answers = [result.without_context for result in entrant.replies if result.without_context is not None]
    return report.scores_of(_examples(entrant), answers) if len(answers) == len(entrant.replies) else None


def _floors(entrants: Sequence[Entrant]) -> Iterator[Figures]:
    """Where the runs give several of a kind, the highest is the floor. Each run that saw no text is shown."""
    if not entrants:
        return
    blind = [(entrant, _without_context(entrant)) for entrant in entrants]
    floors = [_floor("no context", "without_context", *pair) for pair in blind if pair[1] is not None]
    textless = {entrant.name for entrant in entrants if entrant.settings.context == "none"}
    for place, floor in enumerate(sorted(floors, key=lambda floor: (-_exact(floor), floor["run"] not in textless))):
        if floor["run"] in textless:
            yield floor | {"name": floor["run"]}
        elif place == 0:
            yield floor
    if entrants[0].settings.form != "choice":  # whose options differ from one question to the next
        yield max(map(_commonest_answer, entrants), key=_exact)
    if all(example.choices for example in _examples(entrants[0])):
        yield _floor("chance", "chance", entrants[0], report.chance_scores(_examples(entrants[0])))


def _commonest_answer(entrant: Entrant) -> Figures:
    scores = report.scores_of(_examples(entrant), (result.most_frequent for result in entrant.replies))
    return _floor("commonest answer", "most_frequent", entrant, scores) | {"from_tests": list(entrant.from_tests)}


def _floor(name: str, kind: str, entrant: Entrant, scores: Any) -> Figures:
    source = {"run": entrant.name, "description": entrant.description} if kind == "without_context" else {}
    return {"name": name, "kind": kind, **source, **_breakdown(_examples(entrant), scores)}


def _breakdown(examples: Sequence[Example], scores: Any) -> Figures:
    def of(groups: dict[str, list[int]]) -> dict[str, Figures]:
        return {name: report.summary([examples[n] for n in rows], scores[rows]) for name, rows in groups.items()}

    return {
        "all": report.summary(examples, scores),
        "families": of(report.by_family(examples)),
        "reach": of(report.by_reach(examples)),
        "pairs": report.pair_summary(examples, scores),
    }

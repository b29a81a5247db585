"""What a release says of itself, as tables."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from workbench.corpus.question import ALL_FAMILIES, FAMILIES
from workbench.corpus.table import Table
from workbench.qa.report import reach_group
from workbench.release.guessing import chance, guesses, right_by_the_commonest
from workbench.release.items import Item, in_order_of_testing
from workbench.release.thinning import Removed

ByForm = Mapping[str, Sequence[Item]]


def splits_of(items: Sequence[Item]) -> list[str]:
    return in_order_of_testing(item.split for item in items)[::-1]


def by_split(items: Sequence[Item]) -> dict[str, list[Item]]:
    return {split: [item for item in items if item.split == split] for split in splits_of(items)}


def pairs_in(items: Sequence[Item]) -> int:
    return len({item.pair for item in items if item.pair})


def sizes(forms: ByForm) -> Table:
    rows = [["form", "split", "documents", "questions", "pairs"]]
    for form, items in forms.items():
        for split, members in by_split(items).items():
            counts = len({item.question.document for item in members}), len(members), pairs_in(members)
            rows.append([form, split, *(f"{count:,}" for count in counts)])
    return Table("Size", rows, labels=2)


def _counts(title: str, heading: str, forms: ByForm, names: Sequence[str], name_of: Callable[[Item], str]) -> Table:
    counts = {
        f"{form} {split}": Counter(map(name_of, members))
        for form, items in forms.items()
        for split, members in by_split(items).items()
    }
    present = [name for name in names if any(column[name] for column in counts.values())]
    rows = [[name, *(f"{column[name]:,}" for column in counts.values())] for name in present]
    return Table(title, [[heading, *counts], *rows] if rows else [])


def by_family(forms: ByForm) -> Table:
    others = {item.question.family for items in forms.values() for item in items}.difference(ALL_FAMILIES)
    return _counts("By family", "family", forms, [*ALL_FAMILIES, *sorted(others)], lambda item: item.question.family)


def by_reach(forms: ByForm) -> Table:
    """It has no rows for a release of prose."""

    def reach_of(item: Item) -> str:
        return reach_group(item.question.evidence.reach) if item.question.family in FAMILIES else ""

    names = {reach_of(item) for items in forms.values() for item in items} - {""}
    return _counts("By reach", "steps", forms, sorted(names), reach_of)


def removals(removed: Sequence[Removed], forms: Sequence[str]) -> Table:
    counts = Counter((reason, item.question.form) for item, reason in removed)
    reasons = Counter(reason for _, reason in removed).most_common()
    rows = [[reason, *(f"{counts[reason, form]:,}" for form in forms)] for reason, _ in reasons]
    return Table("Left out", [["because", *forms], *rows] if rows else [])


def floors(forms: ByForm) -> Table:
    rows = [["form", "split", "commonest answer", "question only", "chance"]]
    for form, items in forms.items():
        guess_for = guesses([item.question for item in items])
        for split, members in by_split(items).items():
            questions = [item.question for item in members]
            answerable = [question for question in questions if question.answer]
            commonest = f"{right_by_the_commonest(answerable) / len(answerable):.1%}" if answerable else "-"
            guessed = fmean(guess_for[question.id].is_right for question in questions)
            by_lot = f"{chance(questions):.1%}" if form == "choice" else "-"
            rows.append([form, split, commonest, f"{guessed:.1%}", by_lot])
    return Table("Floors", rows, labels=2)


def expected_usable(items: Sequence[Item]) -> tuple[float | None, int]:
    """The mean chance that a question is usable, and how many nobody has judged. A person's word counts as certain."""
    chances = [1.0 if item.question.is_vouched_for else item.question.quality for item in items]
    known = [value for value in chances if value is not None]
    return fmean(known) if known else None, len(chances) - len(known)

"""How each family of questions fares on each criterion, as in the human evaluation of Tu et al."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from workbench.corpus.question import ALL_FAMILIES, ALL_SUBSETS
from workbench.corpus.study import Provenance
from workbench.study.outcomes import Outcome
from workbench.study.rubric import Criterion, Rubric
from workbench.study.statistics import Figures


def family_figures(rubric: Rubric, all_outcomes: Sequence[Outcome]) -> list[Figures]:
    """A row for each source, subset and family with a rated item. A subset or a family of None stands for all."""
    criteria = [criterion for criterion in rubric.criteria if criterion.is_a_scale or criterion.passes]
    rated = [o for o in all_outcomes if o.item.provenance.family and any(map(o.of, criteria))]
    rows = []
    for source, of_source in _grouped(rated, lambda provenance: provenance.source).items():
        by_subset = _grouped(of_source, lambda provenance: provenance.subset, ALL_SUBSETS)
        subsets = [(None, of_source), *(by_subset.items() if len(by_subset) > 1 else ())]
        for subset, outcomes in subsets:
            rows += [{"source": source, "subset": subset} | row for row in _by_family(outcomes, criteria)]
    return rows


def _by_family(outcomes: Sequence[Outcome], criteria: Sequence[Criterion]) -> Iterator[Figures]:
    by_family = _grouped(outcomes, lambda provenance: provenance.family, ALL_FAMILIES)
    for family, members in (*by_family.items(), (None, outcomes)):
        figures = {criterion.name: _figure(members, criterion) for criterion in criteria}
        yield {"family": family, "items": len(members), "criteria": figures}


def _figure(outcomes: Sequence[Outcome], criterion: Criterion) -> float | None:
    """The mean of the items' means; for options in no order, the share of items that pass."""
    scored = [outcome for outcome in outcomes if outcome.of(criterion)]
    values = [fmean(o.of(criterion)) if criterion.is_a_scale else float(o.passes(criterion)) for o in scored]
    return fmean(values) if values else None


def _grouped(
    outcomes: Sequence[Outcome], key: Callable[[Provenance], str], order: Sequence[str] = ()
) -> dict[str, list[Outcome]]:
    """Those named in `order` come first, and the others by the alphabet."""
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome.item.provenance)].append(outcome)
    return {name: groups[name] for name in (*order, *sorted(groups)) if name in groups}

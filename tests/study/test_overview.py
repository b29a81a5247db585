"""A study's report as the app shows it."""

from tests.studies import CRITERIA, start
from workbench.corpus.question import ALL_FAMILIES
from workbench.services.studies import reporting
from workbench.study.overview import overview, plotted


def rated(store, size):
    """Two raters give the first item 1 and 2 on everything, and the others 5."""
    study = start(store, size=size, per_item=3)
    for item in study.items:
        for rater, low in (("ana", 1), ("bo", 2)):
            for criterion in CRITERIA:
                store.studies.ratings("s").set(item.id, rater, criterion, low if item is study.items[0] else 5)
    return study.items[0], reporting.figures(store, "s")


def test_it_leads_with_the_outcome_in_plain_names_and_has_nothing_empty(full_store):
    worst, figures = rated(full_store, 4)
    laid_out = overview(figures, 60)
    assert [table.title for table in laid_out[:4]] == ["Study s", "Raters", "Worst rated", "Most disputed"]
    listed = laid_out[2]
    assert " ".join(row[0].strip() for row in listed.rows[1:]) == worst.question and "failed" in listed.rows[1]
    assert max(map(len, listed.lines()[:-1])) <= 60
    cells = {cell for table in laid_out for row in table.rows for cell in row}
    assert not cells & {*ALL_FAMILIES, "aspect", "explicit", "hidden", "enhanced", "95% CI"} - {"unanswerable"}
    assert listed.rows[1][1] in [row[0] for row in laid_out[4].rows]
    assert all(len(table.rows) > 1 for table in laid_out[1:]) and not plotted(figures)["criteria"]
    assert "box plots" in "".join(reporting.rendered(figures, "text"))


def test_a_larger_study_has_its_intervals_and_plots(full_store):
    _, figures = rated(full_store, 12)
    assert any("95% CI" in table.rows[0] for table in overview(figures, 78)[1:])
    assert list(plotted(figures)["criteria"]) == list(CRITERIA)


def test_an_unrated_study_has_only_its_raters(full_store):
    start(full_store, size=2)
    assert [table.title for table in overview(reporting.figures(full_store, "s"), 78)] == ["Study s", "Raters"]

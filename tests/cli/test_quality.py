import json
import re

import pytest

from tests.conftest import SAMPLES
from workbench.store import Filter


def qualities(result):
    return [json.loads(line)["quality"] for line in result.stdout.splitlines()]


def test_ask_says_what_it_kept_and_expects(command):
    everything, usual = (command("ask", SAMPLES, "--format", "jsonl", *flags) for flags in (["--min-quality", 0], []))
    kept, total, share = map(
        int, re.search(r"\nKept (\d+) questions of (\d+); expect (\d+)% to be usable.\n$", usual.stderr).groups()
    )
    assert (kept, total) == (len(qualities(usual)), len(qualities(everything))) and kept < total
    assert share == round(100 * sum(qualities(usual)) / kept)
    assert re.search(
        r"dropped: its quality.*\n(.*\n){1,2} +quality: \d+% usable, \d+% worthwhile; \w",
        command("ask", SAMPLES, "--dropped", "--why").stdout,
    )


def test_a_document_with_nothing_above_the_line_names_the_flag(command):
    assert (
        "no question reaches the least quality; a lower --min-quality"
        in command("ask", SAMPLES, "--min-quality", 1).stderr
    )
    command("import", "--samples")
    assert "and 9 more: no question reaches the least quality" in command("generate", "--min-quality", 1).stdout


def test_export_draws_its_own_line(command):
    command("import", "--samples")
    command("generate", "--min-quality", 0.8)
    everything = command("export", "--min-quality", 0)
    assert {json.loads(line)["status"] for line in everything.stdout.splitlines()} == {"kept"}
    assert min(qualities(everything)) < 0.8
    for flags, line in (([], 0.8), (["--min-quality", 0.9], 0.9)):
        assert qualities(command("export", *flags)) == [quality for quality in qualities(everything) if quality >= line]


@pytest.mark.slow
@pytest.mark.long
def test_a_lab_that_rejects_a_family_gets_a_judge_that_does(command, store):
    def of_counts():
        return [q.quality for q in store.questions(Filter(families=("cardinality",), statuses=())) if q.quality]

    command("import", "--samples")
    command("generate", "--min-quality", 0)
    assert "a judge needs 20 questions of 3 documents" in command("judge", "--fit", expect=1).stderr
    before = of_counts()
    for question in list(store.questions()):
        (store.decisions.reject if question.family == "cardinality" else store.decisions.accept)(question.id, "ana")
    assert "Kept the new judge" in command("judge", "--fit").stdout
    command("generate")
    assert sum(of_counts()) < 0.6 * sum(before)
    groups = json.loads(command("judge", "--evaluate", "--json").stdout)
    assert groups["This store"]["auc"] > 0.8 and groups["Recipes"]["questions"] > 3000


@pytest.mark.slow
def test_a_judge_that_is_no_better_is_not_kept(command, store):
    """Each recipe's taste is the opposite of the next one's, so what is learnt from the others misleads."""
    command("import", "--samples")
    command("generate", "--min-quality", 0)
    first, second, third, *_ = (listing.id for listing in store.library.page(Filter()))
    for question in list(store.questions(Filter(documents=(first, second)))):
        (store.decisions.accept if question.document == first else store.decisions.reject)(question.id, "ana")
    store.decisions.accept(next(store.questions(Filter(documents=(third,)))).id, "ana")
    assert "The judge stays as it is" in command("judge", "--fit").stdout
    assert not store.path.with_name("store.sqlite.models").exists()

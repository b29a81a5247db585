"""Choosing a style, and what a store says of its own."""

import json
import shutil

import pytest

from tests.conftest import SAMPLES, STORES
from workbench.competence import Options
from workbench.store import Filter
from workbench.store.store import Tables

NOTICE = "natural style"


def asked(command, *flags, **environment):
    lines = command("ask", SAMPLES, "--format", "jsonl", *flags, **environment).stdout.splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.slow
@pytest.mark.parametrize(("style", "opening"), [("natural", "How long do"), ("paper", "For how long do")])
def test_the_other_flags_work_in_each_style(command, style, opening):
    flags = "--style", style, "--family", "semantic_role", "--subset", "explicit", "--prepositions", "table"
    fewest, every = (asked(command, *flags, "--adjuncts", mode) for mode in ("fewest", "every"))
    assert {(q["family"], q["subset"]) for q in every} == {("semantic_role", "explicit")}
    assert len(fewest) < len(every) and any(q["question"].startswith(opening) for q in fewest)


@pytest.mark.slow
@pytest.mark.long
def test_the_papers_tables_and_runs_say_when_the_style_is_not_the_papers(command, tiny):
    command("import", SAMPLES)
    command("split", "train=70", "val=30")
    for style, is_said in (("natural", True), ("paper", False)):
        command("generate", "--style", style)
        planned = command("qa", "train", "--preset", "paper", "--subset", "explicit", "--model", tiny, "--dry-run")
        assert (NOTICE in " ".join(command("stats").stdout.split())) is is_said
        assert (NOTICE in planned.stderr) is is_said


@pytest.mark.slow
def test_ones_own_template_words_both_styles_or_only_the_natural_one(command, tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / "templates.toml").write_text(
        '[implicit]\ntool = "What helps you {clause}?"\n[natural.semantic_role]\ntime = "Time to {clause}?"\n'
    )
    for style, expected in (("natural", {"What helps", "Time to"}), ("paper", {"What helps"})):
        questions = asked(command, "--style", style, QG_WORKBENCH_ASSETS="own")
        assert {" ".join(q["question"].split()[:2]) for q in questions} & {"What helps", "Time to"} == expected


def test_options_that_a_release_stored_mean_the_papers_style():
    assert Options.from_dict({"adjuncts": "every", "seed": 3}) == Options(style="paper", seed=3)
    assert Options.from_dict({"adjuncts": "most"}) == Options(style="paper", adjuncts="most")


@pytest.mark.slow
def test_ratings_in_an_old_store_stay_with_their_wording(command, tmp_path):
    def rated():
        with Tables(tmp_path / "store.sqlite") as store:
            wording = {q.id: (q.question, q.answer) for q in store.questions(Filter(statuses=(), archived=None))}
            return {(*wording[rating.item], *rating) for rating in store.ratings.current()}

    shutil.copyfile(STORES / "format-7.sqlite", tmp_path / "store.sqlite")
    before = rated()
    command("generate")
    assert rated() == before != set()

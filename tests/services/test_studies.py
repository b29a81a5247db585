"""A study from its design to its export."""

import csv
import io
import json
import shutil
import signal
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.studies import CRITERIA, RATERS, TOWNS, add_prose, rate_all, start
from workbench.corpus import WorkbenchError
from workbench.services.studies import designing, packets, reporting
from workbench.services.studies.importing import import_study
from workbench.store import Filter
from workbench.store.store import Tables


def test_a_sample_is_even_seeded_and_frozen(full_store):
    study = start(full_store)
    assert set(Counter(item.provenance.family for item in study.items).values()) == {2}
    questions = [[item.question for item in sample.items] for sample in (study, start(full_store, "again"))]
    assert questions[0] == questions[1] != [item.question for item in start(full_store, "other", seed=1).items]
    narrow = start(full_store, "narrow", by="subset", chosen=Filter(subsets=("hidden", "extra")))
    assert Counter(item.provenance.subset for item in narrow.items) == {"hidden": 9, "extra": 9}
    full_store.asked.replace({item.provenance.document: [] for item in study.items})
    assert full_store.studies.get("s") == study


def test_each_rater_has_an_order_of_their_own(full_store):
    assert len(set(start(full_store, per_item=3).queues.values())) == 3


def test_questions_are_paired_with_peoples_and_another_systems_by_bleu(store, annotator, tmp_path):
    add_prose(store, annotator)
    rival = tmp_path / "t5.csv"
    rival.write_text("document;question\n" + "".join(f"secret-{town};Who opened a school?\n" for town in TOWNS))
    study = start(store, size=10, with_human=True, systems={"t5": str(rival)}, chosen=Filter(text="who"), by="aspect")
    assert Counter(item.provenance.source for item in study.items) == {"generated": 10, "human": 10, "t5": 10}
    ours = {item.provenance.original: item for item in study.items}
    for item in study.items:
        assert item.question.startswith("Who opened") and item.text == ours.get(item.provenance.pair, item).text
    assert list(study.rubric["criteria"]) == ["well_formedness", "answerability", "author"]


def test_a_quitters_items_go_to_others_and_the_checks_to_a_newcomer(full_store):
    study, book = start(full_store, checks=1), full_store.studies.ratings("s")
    check = study.items[-1].id
    done, begun, *_ = [item for item in study.queues["cy"] if item != check]
    for item, criterion in [*((done, name) for name in CRITERIA), (begun, "relevance")]:
        book.set(item, "cy", criterion, 4)
    with pytest.raises(WorkbenchError, match="name a new rater"):
        designing.hand_over(full_store, "s", "cy", ["ana"])
    assert "Moved 11 items" in designing.hand_over(full_store, "s", "cy", ["ana", "di"])
    queues = full_store.studies.queues("s")
    assert queues["cy"] == (done,) and check in queues["di"]
    assert {count for item, count in Counter(sum(queues.values(), ())).items() if item != check} == {2}
    assert [rating.value for rating in book.history() if rating.item == begun] == [4, None]
    with pytest.raises(WorkbenchError, match="given to another rater"):
        book.set(begun, "cy", "relevance", 4)


RATER = """
import sys, time
from workbench.store.store import Tables
from workbench.study.review import Review
from workbench.study.rubric import rubric_of
with Tables(sys.argv[1]) as store:
    study, rater = store.studies.get("s"), sys.argv[2]
    review = Review(store.studies.ratings("s"), rubric_of(study.rubric), rater, study.queues[rater])
    review.go_to_unfinished(0)
    while review.item:
        item, criterion, value = review.item, review.rubric.criteria[review.criterion].name, 3 + review.position % 3
        review.score(value)
        print(item, rater, criterion, value, flush=True)
        time.sleep(0.02)
"""


@pytest.mark.slow
@pytest.mark.long
def test_three_raters_beside_a_generation_and_one_is_killed(full_store, samples, command):
    def rater(name):
        arguments = [sys.executable, "-c", RATER, full_store.path, name]
        return subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    study = start(full_store, size=120)
    for number in range(15):
        for document in samples:
            full_store.library.add(replace(document, id=f"{document.id}-{number}"))
    command("generate", "--detach")
    kept = full_store.asked.count(Filter())
    while full_store.asked.count(Filter()) <= kept:
        assert full_store.jobs.get(1).is_active
    processes = {name: rater(name) for name in RATERS}
    confirmed = [processes["cy"].stdout.readline() for _ in range(40)]
    processes["cy"].send_signal(signal.SIGKILL)
    for name, process in [*processes.items(), ("cy again", None)]:
        process = process or rater("cy")
        confirmed += process.stdout.readlines()
        assert (process.wait(), process.stderr.read()) == (-signal.SIGKILL if name == "cy" else 0, "")
    command("jobs", "--wait", 1)
    ratings = full_store.studies.ratings("s").current()
    assert {line.strip() for line in confirmed} <= {f"{r.item} {r.rater} {r.criterion} {r.value}" for r in ratings}
    assert Counter((r.item, r.criterion) for r in ratings) == {(i.id, c): 2 for i in study.items for c in CRITERIA}


@pytest.mark.parametrize("suffix", [".sqlite", ".csv"])
def test_a_packet_reveals_no_source(store, annotator, tmp_path, suffix):
    add_prose(store, annotator)
    study = start(store, size=10, with_human=True, checks=1, per_item=3, seed=424242)
    packets.write_packet(store, "s", "ana", tmp_path / f"packet{suffix}")
    content = b"".join(path.read_bytes() for path in tmp_path.glob("packet*")).decode("utf-8", "replace")
    content = content.replace("generated by a computer", "").replace("'human')", "")  # the rubric, and the schema
    secrets = {"attention", "expected", "424242"}
    for origin in (item.provenance for item in study.items[:-1]):
        secrets |= {origin.source, origin.original, origin.document, origin.family, origin.rule}
    assert not [secret for secret in secrets if secret and secret in content]
    assert all(item.question in content for item in study.items)
    if suffix == ".sqlite":
        with Tables(tmp_path / "packet.sqlite") as packet:
            items = packet.studies.get("s").items
        assert tuple(item.id for item in items) == study.queues["ana"] and not any(item.answer for item in items)


@pytest.mark.slow
def test_a_packet_merges_once_takes_revisions_and_shows_conflicts(full_store, tmp_path, command):
    study, book = start(full_store), full_store.studies.ratings("s")
    first, second, *_ = study.queues["ana"]
    command("study", "export", "s", "--rater", "ana")
    assert "may hold ratings" in command("study", "export", "s", "--rater", "ana", expect=1).stderr
    with Tables(tmp_path / "s-ana.sqlite") as packet:
        rate_all(packet, "s", "ana")
    assert "Merged 36 ratings" in command("study", "import", "s", "s-ana.sqlite").stdout
    history = book.history()
    assert packets.merge_packet(full_store, "s", tmp_path / "s-ana.sqlite")[1] == [] and book.history() == history
    misleading = shutil.copyfile(tmp_path / "s-ana.sqlite", tmp_path / "conflict.sqlite")
    assert not packets.merge_packet(full_store, "s", misleading).has_conflicts
    assert {rating.seconds for rating in history} == {1.5}
    book.set(second, "ana", "relevance", 3)
    assert packets.merge_packet(full_store, "s", tmp_path / "s-ana.sqlite")[1] == []
    with Tables(tmp_path / "s-ana.sqlite") as packet:
        for item in (first, second):
            packet.studies.ratings("s").set(item, "ana", "relevance", 4)
    errors = command("study", "import", "s", "s-ana.sqlite", expect=1).stderr
    assert errors.count("conflict") == 1 and f"ana's relevance of {second} is 4 there and 3 here" in errors
    assert [book.of(item, "ana")["relevance"] for item in (first, second)] == [4, 3]
    command("study", "import", "s", "s-ana.sqlite", "--theirs")
    assert book.of(second, "ana")["relevance"] == 4


def test_a_sheet_comes_back_as_a_spreadsheet_saves_it(full_store, tmp_path):
    study, path = start(full_store), tmp_path / "bo.csv"
    packets.write_packet(full_store, "s", "bo", path)
    assert "5  Exact" in (tmp_path / "bo.guidelines.txt").read_text()
    header, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig"), newline=""))
    rows[0][-4:], rows[1][-4:], rows[2][-4:] = ["5,0", "1", "exact", "'=é"], ["6", "4", "", ""], ["", "", "", ""]
    rows[3][0], rows[3][-2] = "i0", "3"
    with path.open("w", encoding="cp1252", errors="replace", newline="") as file:
        csv.writer(file, delimiter=";").writerows([["Bo's ratings"], header, *reversed(rows), [""] * 9])
    summary, problems, _ = packets.merge_packet(full_store, "s", path)
    assert summary.startswith("Merged 4 ratings and 1 comment") and len(problems) == 2
    assert "'6' is no score for grammaticality, which takes 1-5" in problems[0] and "i0 is no item of s" in problems[1]
    values = full_store.studies.ratings("s").of(study.queues["bo"][0], "bo")
    assert values == {"grammaticality": 5, "relevance": 1, "completeness": 5, "comment": "=é"}
    assert packets.merge_packet(full_store, "s", path)[0].startswith("Merged 0 ratings")


@pytest.mark.slow
def test_a_finished_study_is_imported_and_each_bad_row_named(store, tmp_path, command):
    (tmp_path / "i.csv").write_text("item,system,text,question\n1,a,Text.,Why?\n2,b,Text.,How?\n")
    rows = [f"{item},jo,{criterion},4" for item in "12" for criterion in CRITERIA]
    rows += ["1,al,relevance,7", "3,al,relevance,4", "1,Jo.,relevance,2", "1,al,tone,4", "1,al,relevance,"]
    (tmp_path / "r.csv").write_text("\n".join(["item,rater,criterion,score", *rows]))
    result = command("study", "import", "old", "--items", "i.csv", "--ratings", "r.csv", expect=1)
    assert result.stderr.splitlines() == [
        "r.csv:8: '7' is no score for relevance, which takes 1-5",
        "r.csv:9: no item is called '3'",
        "r.csv:10: jo gave 1 another relevance in an earlier row",
        "r.csv:11: the rubric has no criterion 'tone'",
        "r.csv:12: the row has no score",
    ]
    assert len(store.studies.ratings("old").current()) == 6
    assert "n/a: too little data" in command("study", "report", "old").stdout
    (tmp_path / "r.csv").write_text("item,rater,criterion,score\n1,jo,tone,10\n2,jo,tone,70")
    assert "guessed" in import_study(store, "tones", tmp_path / "i.csv", tmp_path / "r.csv")[0]


def test_the_report_of_a_mixed_study(store, annotator, tmp_path):
    add_prose(store, annotator)
    study = start(store, size=10, with_human=True, per_item=3, checks=1)
    by_id = {item.id: (number // 2, item.provenance) for number, item in enumerate(study.items)}
    for bias, rater in zip((0, 0, -1), RATERS, strict=True):

        def score(item, criterion, bias=bias, rater=rater):
            number, origin = by_id[item]
            if origin.expected and rater == "ana":
                return origin.expected
            is_ours = origin.source == "generated"
            is_disputed = is_ours and number == 0
            options = {"answerability": 1 + RATERS.index(rater) if is_disputed else 1, "author": 2 if is_ours else 1}
            return options.get(criterion, 5 - is_ours - number % 2 + bias)

        rate_all(store, "s", rater, score)
    report = reporting.figures(store, "s")
    formed = report["criteria"]["well_formedness"]
    means = {source: (row["n"], round(row["mean"], 2)) for source, row in formed["by"]["source"].items()}
    assert means == {"generated": (10, 3.17), "human": (10, 4.17)}
    assert formed["comparisons"][0]["student"]["t"] == pytest.approx(-(18**0.5))
    assert {pair["a"] for pair in formed["comparisons"]} == {"generated", *formed["by"]["aspect"]}
    assert report["criteria"]["answerability"]["majority"] == {
        "generated": {"1": 9, "no agreement": 1},
        "human": {"1": 10},
    }
    assert report["criteria"]["author"]["responses"] == {"generated": {"2": 30}, "human": {"1": 30}}
    assert [row["bias"]["well_formedness"] for row in report["raters"].values()] == [0.5, 0.5, -1]
    assert [row["checks"]["passed"] for row in report["raters"].values()] == [1, 0, 0]
    assert report["raters"]["bo"]["median_seconds"] == 4.5
    assert (
        report["worst"][0]["item"] == report["disputed"][0]["item"] == study.items[0].id and report["worst"][0]["rule"]
    )
    picture = ElementTree.fromstring("".join(reporting.rendered(report, "svg")))
    assert {"generated", "human"} <= {element.text for element in picture}
    reporting.write_results(store, "s", tmp_path / "out")
    import_study(store, "copy", tmp_path / "out/items.csv", tmp_path / "out/ratings.csv")
    assert reporting.figures(store, "copy")["criteria"] == report["criteria"]


def test_users_text_stays_text_in_every_report(store, tmp_path):
    (tmp_path / "i.csv").write_text("item,system,question\n1,=a|b,[/] \\input{x} 5% <b>\x1b[31m?\n")
    (tmp_path / "r.csv").write_text("item,rater,criterion,score\n1,jo_1,tone,1\n1,al,tone,2")
    import_study(store, "old", tmp_path / "i.csv", tmp_path / "r.csv")
    text = {form: "".join(reporting.rendered(reporting.figures(store, "old"), form)) for form in reporting.FORMATS}
    assert r"{[}/] \textbackslash{}input\{x\} 5\% $<$b$>$" in text["latex"] and r"jo\_1" in text["latex"]
    assert r"=a\|b" in text["markdown"] and ",'=a|b" in text["csv"] and ElementTree.fromstring(text["svg"]) is not None
    assert not any("\x1b" in text[form] for form in ("text", "markdown", "latex", "json", "svg"))


@pytest.mark.slow
def test_only_what_passed_is_exported(full_store, command):
    command("study", "create", "s", "--raters", "ana,bo", "--size", 6)
    ids = [item.id for item in full_store.studies.get("s").items]
    for rater in ("ana", "bo"):
        rate_all(full_store, "s", rater, lambda item, name: 3 if item in ids[:3] and name == "relevance" else 4)
    assert "ana    6 of 6" in command("study", "list").stdout
    command("study", "decide", "s", ids[0], "accept")
    command("study", "decide", "s", ids[1], "reword", "--question", "Better?")
    command("study", "decide", "s", ids[3], "reject")
    records = [json.loads(line) for line in command("study", "export", "s", "--passed").stdout.splitlines()]
    assert [record["standing"] for record in records] == ["accepted", "reworded", "passed", "passed"]
    assert (records[1]["question"], records[1]["rated_question"]) == (
        "Better?",
        full_store.studies.get("s").items[1].question,
    )
    assert "is the store itself" in command("study", "report", "s", "--json", "-o", "store.sqlite", expect=1).stderr


@pytest.mark.parametrize("name", ["bo.csv", "bo.sqlite"])
def test_no_export_replaces_a_packet(full_store, command, tmp_path, name):
    start(full_store)
    packets.write_packet(full_store, "s", "bo", tmp_path / name)
    before = (tmp_path / name).read_bytes()
    assert "may hold ratings" in command("study", "export", "s", "--passed", "-o", name, expect=1).stderr
    assert (tmp_path / name).read_bytes() == before


@pytest.mark.slow
def test_a_file_is_not_written_under_the_name_of_another_format(full_store, command):
    start(full_store)
    assert "no format ends in .pdf" in command("study", "report", "s", "-o", "s.pdf", expect=2).stderr
    assert "ends in .csv" in command("study", "export", "s", "--rater", "bo", "-o", "bo.xlsx", expect=1).stderr


def test_a_standing_is_provisional_until_all_its_ratings_are_in(full_store):
    start(full_store, raters=designing.names_in(["ana, bo", "Ana"]), size=4, checks=1)
    assert full_store.studies.listings()[0].items == 4
    counts = []
    for rater in ("ana", "bo"):
        rate_all(full_store, "s", rater)
        counts.append(reporting.figures(full_store, "s")["provisional"])
    assert counts == [4, 0]

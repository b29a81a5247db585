import json
import shutil
import socket
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import SAMPLES, as_r2vq, plain, shared
from workbench.annotate.evaluation import evaluate
from workbench.annotate.preparing import parsed, unpredicted, without
from workbench.asset_files import asset_path
from workbench.competence import Options, generate
from workbench.corpus import FAMILIES, LAYERS
from workbench.corpus.sentence import chain_name
from workbench.formats import read_file
from workbench.formats.reading import read_numbered
from workbench.learning.network import Decision, Example, Network
from workbench.learning.training import fit_network
from workbench.store import Filter
from workbench.store.store import Tables

SAMPLE = asset_path("lasagna.md")
PANCAKES = plain(
    "Peel the apples and slice thinly. Whisk the flour, eggs and milk in a large bowl. Melt the butter in a skillet. "
    "Pour the batter into the skillet. Cook for 3 minutes.",
    *("2 apples", "1 cup flour", "2 eggs", "1 cup milk", "1 tbsp butter"),
)


def sentences(document):
    return [sentence for _, _, sentence in document.step_sentences()]


def words(sentence, part):
    return " ".join(token.form for token in sentence.tokens[part.start : part.end])


@pytest.fixture(scope="module")
def pancakes(annotator):
    return annotator.annotate([PANCAKES])[0]


def test_every_layer_is_predicted(pancakes):
    peel, whisk, melt, pour, cook = sentences(pancakes)
    hidden = {words(s, e): {(k, chain_name(c)) for k, c in e.hidden} for s in sentences(pancakes) for e in s.events}
    assert list(hidden) == ["Peel", "slice", "Whisk", "Melt", "Pour", "Cook"]
    assert {("Drop", "apples"), ("Tool", "knife")} <= hidden["slice"]
    assert ("Result", "batter") in hidden["Whisk"]
    assert {("Drop", "batter"), ("Habitat", "skillet")} <= hidden["Cook"]
    assert [(words(pour, m), m.label, m.participant_of) for m in pour.mentions] == [
        ("batter", "IMPLICITINGREDIENT", 0),
        ("skillet", "HABITAT", 0),
    ]
    assert (peel.mentions[0].label, words(whisk, whisk.mentions[-1])) == ("EXPLICITINGREDIENT", "large bowl")
    assert pour.mentions[1].chain == melt.mentions[1].chain
    (predicate,) = cook.predicates
    assert (predicate.frame, [(a.role, words(cook, a)) for a in predicate.arguments]) == (
        "COOK",
        [("Time", "for 3 minutes")],
    )
    assert (
        pancakes.predicted
        == LAYERS
        == tuple(n for n in LAYERS if any(p.layer == n for s in sentences(pancakes) for p in s.predictions))
    )
    assert (pancakes.text, pancakes.parser) == (PANCAKES.text, "spacy en_core_web_md 3.8.0")


@pytest.mark.parametrize(
    ("step", "listed", "events", "mentions"),
    [
        ("Stir fry the onion.", "1 onion", ["Stir"], ["onion"]),
        ("Cut the bread with a chef's knife.", "bread", ["Cut"], ["bread", "chef 's knife"]),
        ("Lay the bread face down on a tray.", "bread", ["Lay"], ["bread", "tray"]),
        ("Stir in the St. Augur cheese.", "St. Augur cheese", ["Stir"], ["cheese"]),
    ],
)
def test_names_are_whole_and_no_longer(annotator, step, listed, events, mentions):
    (sentence,) = sentences(annotator.annotate([plain(step, listed)])[0])
    assert [words(sentence, event) for event in sentence.events][:1] == events
    assert len(sentence.mentions) == len(mentions)
    assert all(
        words(sentence, mention).endswith(name) for mention, name in zip(sentence.mentions, mentions, strict=True)
    )


def test_a_mixture_made_into_something_is_a_written_result(annotator):
    (sentence,) = sentences(annotator.annotate([plain("Mix the flour to form a dough.", "flour")])[0])
    assert [(m.participant_of, m.result_of) for m in sentence.mentions] == [(0, None), (None, 4)]


@pytest.mark.parametrize("layer", LAYERS)
def test_only_the_missing_layers_are_added(annotator, samples, layer):
    lacking = without(samples[0], [layer])
    (done,) = annotator.annotate([lacking])
    assert set(done.predicted) == set(LAYERS) - set(lacking.layers) and done.layers == LAYERS
    kept = [[replace(t, lemma="", upos="") for t in s.tokens] for s in sentences(unpredicted(done))]
    assert kept == [[replace(t, lemma="", upos="") for t in s.tokens] for s in sentences(lacking)]
    assert annotator.annotate([done]) == [done]


def test_predictions_survive_an_export(pancakes):
    ((_, again),) = read_numbered(as_r2vq(pancakes).encode(), "export")
    assert (again.parser, again.predicted) == (pancakes.parser, pancakes.predicted)
    assert sentences(again) == [replace(sentence, syntax=()) for sentence in sentences(pancakes)]


WORDS = "add stir the and in with , . ; ( ) - flour mixture pan oven until it Bake ½ 's to a boil : | = _ let".split()


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_any_step_is_annotated_asked_about_and_exported(annotator, step):
    raw = plain(f"Mix {' '.join(step)}", "1 cup flour")
    (done,) = annotator.annotate([raw])
    ((_, again),) = read_numbered(as_r2vq(done).encode(), "export")
    assert done.text == raw.text == again.text
    assert all(0 <= question.confidence <= 1 for question in generate(done))


def test_a_question_names_its_doubts(pancakes):
    def doubting(sentence):
        predictions = [
            p._replace(confidence=0.45 if p.value.startswith("Result=batter") else 0.9) for p in sentence.predictions
        ]
        return replace(sentence, predictions=tuple(predictions))

    paragraphs = tuple(replace(p, sentences=tuple(map(doubting, p.sentences))) for p in pancakes.paragraphs)
    options = Options(style="paper", min_confidence=0.5)
    asked = {q.question: q for q in generate(replace(pancakes, paragraphs=paragraphs), options)}
    result, manner = asked["What is in the batter?"], asked["How do you slice the apples?"]
    assert (result.confidence, result.status) == (0.45, "dropped")
    assert "the result of “whisk” is the batter (45%)" in result.evidence.doubts
    assert (manner.confidence, manner.status, manner.evidence.doubts) == (0.9, "kept", ())


def test_the_network_learns_labels_and_options(tmp_path):
    examples = [
        Example(Decision(["cut"], [["spoon"]]), ["knife"]),
        Example(Decision(["stir"], [["fork"], ["spoon"]]), [1]),
        Example(Decision(["wait"]), [""]),
    ] * 20
    fit_network(examples).save(tmp_path / "n.npz")
    cut, stir, wait = Network.load(tmp_path / "n.npz").weigh(
        [Decision(["cut", "unseen"]), Decision(["stir"], [["spoon"], ["fork"]]), Decision(["wait"])]
    )
    assert (cut.ranked()[0][0], stir.ranked()[0][0]) == ("knife", 0)
    assert wait.of_something < 0.1 < 0.9 < stir.of_something


def test_the_shipped_models_do_well_on_the_samples(parser, samples):
    scores = evaluate(parsed(samples, lambda: parser), [])
    assert scores["event"].as_dict()["f1"] > 90 and scores["entity"].as_dict()["f1"] > 90
    assert scores["hidden_habitat"].hits and scores["hidden_ingredient"].hits


@pytest.mark.slow
def test_ask_takes_a_plain_recipe_to_every_family(command, parser):
    rows = [
        json.loads(line) for line in command("ask", SAMPLE, "--style", "paper", "--format", "jsonl").stdout.splitlines()
    ]
    assert {row["family"] for row in rows} == set(FAMILIES)
    piped = command("ask", "-", "--min-confidence", "0.8", stdin=SAMPLE.read_text("utf-8")).stdout
    assert "What do you use to chop the onion?\n    a knife\n" in piped
    assert "doubtful" not in piped


@pytest.mark.slow
def test_generate_annotates_only_what_has_no_annotation(command, store, parser):
    command("import", "-", SAMPLES, stdin=SAMPLE.read_text("utf-8"))
    command("generate")
    lasagna, *gold = store.library.page(Filter())
    assert (lasagna.annotation, lasagna.source, lasagna.questions > 20) == ("predicted", "standard input", True)
    assert {(listing.annotation, listing.parser) for listing in gold} == {("gold", "")}
    assert "1 already in the store" in command("import", SAMPLE).stdout
    every, sure = (command("export", "--min-confidence", least).stdout.splitlines() for least in (0, 0.9))
    assert sure == [line for line in every if json.loads(line)["confidence"] >= 0.9] != every
    before = store.library.get(lasagna.id)
    command("annotate", "--again")
    assert store.library.get(lasagna.id) == before
    assert "Annotated 0 recipes, 11 had every layer" in command("annotate").stdout


@pytest.mark.slow
@pytest.mark.long
def test_fit_and_evaluate(command, tmp_path, parser):
    command("import", SAMPLE)
    assert "people have annotated" in command("annotate", "--fit", expect=1).stderr
    command("import", SAMPLES)
    shipped = json.loads(command("annotate", "--evaluate", "--json").stdout)
    assert "Fitted tagger, links, " in command("annotate", "--fit").stdout
    fitted = json.loads(command("annotate", "--evaluate", "--json").stdout)
    assert (shipped["recipes"], fitted["parsers"]) == (10, ["spacy en_core_web_md 3.8.0"])
    assert fitted["scores"]["hidden_tool"]["f1"] > shipped["scores"]["hidden_tool"]["f1"]
    assert "in 2 folds" in command("annotate", "--evaluate", "--folds", 2, "--layer", "links").stdout
    (tmp_path / "store.sqlite.models" / "tools.npz").write_text("cut short")
    assert "tools.npz: is damaged" in command("annotate", expect=1).stderr


@pytest.mark.slow
def test_offline_with_no_model(command, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        offline = dict.fromkeys(("HTTPS_PROXY", "https_proxy"), proxy) | {"NO_PROXY": "", "no_proxy": ""}
        offline |= {"QG_WORKBENCH_MODELS": str(tmp_path / "models"), "STANZA_RESOURCES_DIR": str(tmp_path)}
        asked = command("ask", SAMPLE, SAMPLES, expect=1, **offline)
        command("import", SAMPLE, SAMPLES)
        generated = command("generate", expect=1, **offline)
    assert "`qg-workbench models --get spacy`" in asked.stderr and "How long do you" in asked.stdout
    assert "`qg-workbench models --get spacy`" in generated.stderr and "from 10 recipes" in generated.stdout
    assert not list((tmp_path / "models").iterdir())


def test_a_conllu_file_needs_no_parser(command, tmp_path):
    rows = ["Slice slice VERB _ _ 0 root", "the the DET _ _ 3 det", "onions onion NOUN _ _ 1 obj"]
    (tmp_path / "x.conllu").write_text(
        "".join("\t".join([str(n), *r.split(), "_", "_\n"]) for n, r in enumerate(rows, 1))
    )
    asked = command("ask", "x.conllu", QG_WORKBENCH_MODELS=str(tmp_path / "models"))
    assert "What do you use to slice the onions?" in asked.stdout
    assert not (tmp_path / "models").exists()


def test_a_store_of_the_first_format_opens_whole(tmp_path, annotator):
    folder = Path(__file__).parents[1] / "stores"
    (document,) = read_file(folder / "format-1.csv")
    with Tables(shutil.copy(folder / "format-1.sqlite", tmp_path)) as store:
        listing = store.library.listing("pears")
        assert (listing.title, listing.split, listing.annotation) == ("Baked pears", "train", "gold")
        assert list(store.documents()) == [document]
        assert store.library.add(document).value == "same"
        questions = list(store.questions())
        assert len(questions) == listing.questions and {q.confidence for q in questions} == {1}
        assert store.ratings.of(questions[0].id, "ana") == {"grammaticality": 4, "comment": "fine"}
        store.library.update(annotator.annotate([document]))
        assert (store.library.listing("pears").annotation, store.library.add(document).value) == ("mixed", "same")


def test_each_saved_recipe_gives_questions(annotator):
    for path in sorted(shared("data/recipes").glob("*/*")):
        (document,) = annotator.annotate(list(read_file(path)))
        assert sum(question.status == "kept" for question in generate(document)) >= 5, path

import pytest

from tests.conftest import plain
from workbench.annotate import Annotator
from workbench.parsing.imperatives import parse_instructions
from workbench.parsing.models import chosen_model


def arcs(words, tree):
    return {
        f"{word.relation}({'' if word.head is None else words[word.head]}, {form})"
        for form, word in zip(words, tree, strict=True)
    }


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The cook is a genius .", {"root(, genius)", "cop(genius, is)", "nsubj(genius, cook)"}),
        ("She took it out of the oven .", {"obl(took, oven)", "case(oven, out)", "case(oven, of)", "obj(took, it)"}),
        ("We bought milk , eggs and bread .", {"conj(milk, eggs)", "conj(milk, bread)", "cc(bread, and)"}),
        ("A cup of tea was made by Ann .", {"nmod(cup, tea)", "nsubj:pass(made, cup)", "obl:agent(made, Ann)"}),
        ("He left after eating .", {"advcl(left, eating)", "mark(eating, after)"}),
        ("There is salt .", {"root(, is)", "nsubj(is, salt)"}),
    ],
)
def test_spacy_gives_universal_dependencies(parser, sentence, expected):
    words = sentence.split()
    assert expected <= arcs(words, parser.parse([words])[0])


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Heat oil in a skillet .", {"root(, Heat)", "obj(Heat, oil)"}),
        ("Season chicken with salt .", {"root(, Season)", "obj(Season, chicken)"}),
        ("In a bowl , cream butter .", {"root(, cream)", "obj(cream, butter)"}),
        ("Water is enough .", {"nsubj(enough, Water)"}),
    ],
)
def test_imperatives_are_read_as_verbs(parser, sentence, expected):
    words = sentence.split()
    assert expected <= arcs(words, parse_instructions(parser, [words])[0])


def train_stanza(folder):
    """A real pipeline, which knows only sentences like "you peel the pears ."."""
    from stanza.models import lemmatizer, parser, tagger

    rows = "1\tyou\tyou\tPRON\tPRP\t_\t2\tnsubj\t_\t_\n2\t{0}\t{0}\tVERB\tVB\t_\t0\troot\t_\t_\n"
    rows += "3\tthe\tthe\tDET\tDT\t_\t4\tdet\t_\t_\n4\t{1}s\t{1}\tNOUN\tNNS\tNumber=Plur\t2\tobj\t_\t_\n"
    rows += "5\t.\t.\tPUNCT\t.\t_\t2\tpunct\t_\t_\n\n"
    treebank = folder / "tiny.conllu"
    verbs, nouns = "peel slice boil wash fry".split(), "pear leek onion carrot apple".split()
    treebank.write_text("".join(rows.format(verb, noun) for verb in verbs for noun in nouns))
    network = """--lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --word_emb_dim 16
        --tag_emb_dim 16 --num_layers 1 --word_cutoff 1 --dropout 0.1 --word_dropout 0.1 --optim adam --lr 0.01
        --no_second_optim --max_steps 100 --eval_interval 100""".split()
    for module, name, options in (
        (tagger, "pos", network),
        (parser, "depparse", [*network, "--no_checkpoint"]),
        (lemmatizer, "lemma", ["--dict_only"]),
    ):
        files = ["--train_file", treebank, "--eval_file", treebank, "--save_dir", folder / "stanza" / "en" / name]
        module.main([*map(str, files), *"--shorthand en_tiny --save_name tiny.pt --device cpu".split(), *options])


@pytest.mark.slow
def test_auto_takes_stanza_once_its_models_are_there(tmp_path, monkeypatch, command):
    monkeypatch.setenv("QG_WORKBENCH_MODELS", str(tmp_path))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "nothing"))
    assert chosen_model("auto").parser == "spacy"
    train_stanza(tmp_path)
    assert "* stanza" in command("models").stdout
    (document,) = Annotator().annotate([plain("Peel the pears. Slice the leeks.", "2 pears", "2 leeks")])
    sentence = document.steps[0].sentences[0]
    assert document.parser.startswith("stanza ") and document.parser.endswith("en/tiny")
    assert {"root(, Peel)", "obj(Peel, pears)"} <= arcs([token.form for token in sentence.tokens], sentence.syntax)
    assert [token.entity for token in sentence.tokens] == ["B-EVENT", "O", "B-EXPLICITINGREDIENT", "O"]

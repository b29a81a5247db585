"""Which folders of Stanza's count as ready."""

import json
from pathlib import Path

import pytest

from workbench.parsing.fetching import fetch
from workbench.parsing.models import STANZA_PROCESSORS, chosen_model

pytestmark = pytest.mark.skipif(not chosen_model("stanza").has_library, reason="needs Stanza")

EMBEDDED = {"dependencies": [{"model": "pretrain", "package": "vectors"}]}
RESOURCES = {
    "en": {
        "packages": {"default": dict.fromkeys(STANZA_PROCESSORS, "combined")},
        **{name: {"combined": EMBEDDED, "craft": EMBEDDED} for name in STANZA_PROCESSORS},
    }
}


def package(name):
    return [f"{processor}/{name}" for processor in STANZA_PROCESSORS]


def fill(folder, files):
    for name in files:
        (folder / "en" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "en" / f"{name}.pt").touch()
    (folder / "resources.json").write_text(json.dumps(RESOURCES))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("QG_WORKBENCH_MODELS", str(tmp_path))
    monkeypatch.setenv("STANZA_RESOURCES_DIR", str(tmp_path / "nothing"))
    return tmp_path / "stanza"


@pytest.mark.parametrize(
    ("files", "parser"),
    [
        ([*package("combined"), "pretrain/vectors"], "stanza"),
        (package("trained_at_home"), "stanza"),
        ([*package("craft"), "pretrain/vectors"], "spacy"),
        (["pos/combined", "lemma/combined", "depparse/craft", "pretrain/vectors"], "spacy"),
        (package("combined"), "spacy"),
    ],
)
def test_auto_takes_stanza_only_if_it_has_what_it_would_load(folder, files, parser):
    fill(folder, files)
    assert chosen_model("auto").parser == parser


def test_fetching_the_default_keeps_the_other_packages(folder, monkeypatch):
    def download(language, model_dir, **_):
        fill(Path(model_dir), [*package("combined"), "pretrain/vectors"])

    fill(folder, package("craft"))
    monkeypatch.setattr("stanza.download", download)
    fetch(chosen_model("stanza"))
    assert chosen_model("auto").parser == "stanza" and (folder / "en/pos/craft.pt").exists()

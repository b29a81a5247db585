import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.chat import MockServer, real_server
from tests.kitchens import written
from workbench.annotate import Annotator
from workbench.asset_files import asset_path
from workbench.competence import generate
from workbench.formats import r2vq, read_file
from workbench.formats.passage import plain_passage
from workbench.formats.plain import Origin, plain_recipe
from workbench.parsing.fetching import fetch
from workbench.parsing.models import chosen_model
from workbench.parsing.parsers import load_parser
from workbench.recipes.kitchen.simulation import cook
from workbench.store.store import Tables

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

SHARED = Path(__file__).parents[2] / "shared"
SAMPLES = asset_path("samples.csv")
STORES = Path(__file__).with_name("stores")
HOSTILE = "=cmd() [bold]x[/] [/nope \x1b[31m \"';-- <b>&\\input{%} \u202eשלום"


def shared(name):
    if not (SHARED / name).exists():
        pytest.skip(f"needs {name}")
    return SHARED / name


def as_r2vq(*documents):
    return "".join(line for document in documents for line in r2vq.write(document))


def plain(step, *ingredients):
    return plain_recipe(Origin("test"), 1, ingredients, [step], {})[1]


def passage(text, language="en"):
    return plain_passage(Origin("test", "passage", language), 1, text.split("\n"), {})[1]


@pytest.fixture(scope="session")
def parser():
    """spaCy's real model, fetched as a user's would be."""
    model = chosen_model("spacy")
    if not model.is_ready:
        fetch(model)
    return load_parser(model)


@pytest.fixture(scope="session")
def annotator(parser):
    return Annotator("spacy")


@pytest.fixture(scope="session")
def cooked(annotator):
    """The kitchen of a recipe in plain text, through the real annotator."""
    return lambda listed, steps: cook(annotator.annotate([written(listed, steps)])[0])


@pytest.fixture(scope="session")
def parsed(annotator):
    """A passage from raw text, through the real parser of its language."""
    if not (model := chosen_model("spacy", "pt")).is_ready:
        fetch(model)
    return lambda text, language="en": annotator.annotate([passage(text, language)])[0]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """T5 with its real tokenizer and few weights, for what does not depend on learning."""
    from tests.models import save_tiny_t5  # late, since it loads torch

    return save_tiny_t5(tmp_path_factory.mktemp("tiny"))


@pytest.fixture(scope="session")
def chat_server(tmp_path_factory):
    """The Chat of a real server. Only tests/llm/test_real_server.py uses it, so that it starts once."""
    with real_server(tmp_path_factory.mktemp("server") / "log", wait_for) as chat:
        yield chat


@pytest.fixture
def mock_server():
    with MockServer() as server:
        yield server


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    monkeypatch.delenv("QG_WORKBENCH_STORE", raising=False)
    monkeypatch.delenv("QG_WORKBENCH_ASSETS", raising=False)
    monkeypatch.delenv("TMUX", raising=False)
    monkeypatch.setenv("QG_WORKBENCH_CONFIG", os.devnull)


@pytest.fixture(scope="session")
def samples():
    return list(read_file(SAMPLES))


@pytest.fixture(scope="session")
def sample_questions(samples):
    return {document.id: generate(document) for document in samples}


@pytest.fixture
def store(tmp_path):
    with Tables(tmp_path / "store.sqlite") as tables:
        yield tables


@pytest.fixture
def full_store(store, samples, sample_questions):
    for document in samples:
        store.library.add(document, str(SAMPLES))
    store.asked.replace(sample_questions)
    return store


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def command(tmp_path):
    """Runs the real command in the test's folder, where ./store.sqlite is the `store` fixture's file."""

    def run(*arguments, expect=0, stdin="", under=(), **environment):
        result = subprocess.run(
            [*under, sys.executable, "-m", "workbench", *map(str, arguments)],
            cwd=tmp_path,
            env=os.environ | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == expect, result.stderr
        return result

    return run

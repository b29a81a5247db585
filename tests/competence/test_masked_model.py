import pytest

from tests.conftest import as_r2vq
from tests.markup import recipe

pytest.importorskip("transformers")

MODEL = "distilbert/distilbert-base-uncased"


@pytest.fixture
def ask(command, tmp_path):
    steps = "Chop[Tool=knife|Habitat=cutting board] the [leeks]. Bake[Drop=leeks|Habitat=oven] for an hour."
    (tmp_path / "leeks.csv").write_text(as_r2vq(recipe(steps)), encoding="utf-8")
    from huggingface_hub.constants import HF_HOME

    def run(model, style="paper", **more):
        caches = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HF_HOME": HF_HOME}
        flags = "--style", style, "--prepositions", "bert", "--masked-model", model
        return command("ask", "leeks.csv", *flags, **caches | more)

    return run


@pytest.mark.slow
@pytest.mark.long
def test_a_real_model_picks_the_prepositions_and_its_choices_are_cached(ask, tmp_path):
    output = ask(MODEL).stdout
    assert all(phrase in output for phrase in ("with the knife", "on the cutting board", "in the oven"))
    assert ask(MODEL, HF_HOME=str(tmp_path / "empty"), HF_HUB_OFFLINE="1").stdout == output
    assert "a knife" in ask(MODEL, "natural").stdout


@pytest.mark.slow
def test_a_folder_without_a_model_is_a_clear_error(ask, tmp_path):
    (tmp_path / "nothing").mkdir()
    assert "cannot load the masked model" in ask(str(tmp_path / "nothing"), expect=1).stderr

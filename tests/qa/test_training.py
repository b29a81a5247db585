"""Real models, trained and tested in a run's folder with no job around them."""

import pytest
import torch

from tests.models import T5, without_dropout
from tests.runs import ANSWERS, EXACT
from workbench.corpus import WorkbenchError
from workbench.corpus.run import Example, Settings
from workbench.qa.folder import RunFolder
from workbench.qa.hardware import accelerator_for
from workbench.qa.training import Trainer
from workbench.qa.working import work


def prepared(path, **settings):
    folder = RunFolder(path)
    examples = [Example(question, "a", question, (answer,)) for question, answer in ANSWERS.items()]
    folder.prepare(Settings(**EXACT | settings), examples, examples, {"a": "Chop the onion."})
    return folder


@pytest.mark.slow
def test_out_of_memory_halves_the_batch_and_changes_no_loss(tiny, tmp_path):
    folder = prepared(tmp_path / "r", model=without_dropout(tiny, tmp_path / "m"), epochs=3, batch_size=4)

    def losses(room):
        def allocate(module, arguments, keywords):
            if len(keywords["input_ids"]) > room:
                raise torch.OutOfMemoryError("CUDA out of memory")

        trainer = Trainer(folder, accelerator_for(folder.settings))
        trainer.model.register_forward_pre_hook(allocate, with_kwargs=True)
        return [figures["loss"] for _, figures in trainer.run()]

    assert losses(1) == pytest.approx(losses(4), rel=1e-5)
    assert "going on with 1 " in folder.events.read_text()
    with pytest.raises(WorkbenchError, match="one example does not fit"):
        losses(0)


def test_a_loss_that_is_not_finite_stops_the_run(tiny, tmp_path):
    folder = prepared(tmp_path, model=tiny, epochs=5, learning_rate=1e30)
    assert work(folder.path) == 1
    assert "the loss is not finite" in folder.events.read_text() and not folder.model.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", [T5, "distilbert/distilbert-base-cased-distilled-squad", "HuggingFaceTB/SmolLM2-135M-Instruct"]
)
def test_each_kind_of_model_answers_untrained(tmp_path, model):
    folder, asked = RunFolder(tmp_path), [Example("q", "a", "Where is the mill?", ("Braga",))]
    folder.prepare(
        Settings(model=model, max_answer=12, precision="fp32"), [], asked, {"a": "It was cold. The mill is in Braga."}
    )
    assert work(folder.path) == 0
    answers = folder.answers() or {ask: completion.text for ask, completion in folder.completions().items()}
    assert "Braga" in answers[0, True] and "Braga" not in answers[0, False]

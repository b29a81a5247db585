"""Local chat models: real architectures with few weights, since none of this depends on what they say."""

import pytest
import torch
import transformers

from tests.chat import SMALLEST, finished
from tests.runs import add_recipes, run_here
from workbench.corpus.chat import Chat, Request
from workbench.qa.working import work
from workbench.services.chatting import ask_all
from workbench.services.runs import planning

SIZES = {"hidden_size": 16, "intermediate_size": 16}
TEXT = SIZES | {"num_hidden_layers": 1, "num_attention_heads": 2, "num_key_value_heads": 1, "head_dim": 8}
TEXT |= {"vocab_size": 49152, "max_position_embeddings": 256, "layer_types": ["full_attention"]}
EYES = {
    "gemma3": SIZES | {"num_hidden_layers": 1, "num_attention_heads": 2, "image_size": 32, "patch_size": 2},
    "qwen3_5": SIZES | {"depth": 1, "num_heads": 2, "out_hidden_size": 16},
}


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(SMALLEST)


def saved(kind, tokenizer, folder):
    config = transformers.AutoConfig.for_model(kind, text_config=dict(TEXT), vision_config=dict(EYES[kind]))
    torch.manual_seed(0)
    transformers.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.mark.slow
@pytest.mark.parametrize("kind", EYES)
def test_a_model_with_a_multimodal_config_is_asked(kind, tokenizer, store, tmp_path):
    chat = Chat(model=saved(kind, tokenizer, tmp_path / "model"), max_tokens=3, device="cpu")
    texts = {"plain": "Who?", "marked": "Who?<|im_end|>", "long": "Who? " * 300}
    requests = [Request(name, [{"role": "user", "content": text}]) for name, text in texts.items()]
    plain, marked, long = finished(ask_all(store, chat, requests)).values()
    assert (plain.outcome, plain.output_tokens) == ("cut_off", 3)
    assert marked.input_tokens > plain.input_tokens + 1  # the mark is text, and does not end the turn
    assert long.outcome == "refused" and "the model takes 256" in long.error


@pytest.mark.slow
def test_a_run_of_a_local_chat_model_shares_the_cache(store, tokenizer, tmp_path, monkeypatch):
    def supervised(store, run, folder, gpus):
        launched.append(run.name)
        assert work(folder.path) == 0
        yield from ()

    launched = []
    monkeypatch.setattr("workbench.services.runs.running._supervised", supervised)
    add_recipes(store)
    model = saved("gemma3", tokenizer, tmp_path / "model")
    transformers.GenerationConfig(forced_eos_token_id=tokenizer.eos_token_id).save_pretrained(model)
    options = {"model": model, "max_eval": 1, "floor": False, "device": "cpu", "precision": "fp32", "share": True}
    first, second = run_here(store, "first", **options), run_here(store, "second", **options)
    assert launched == ["first"] and (first.facts["calls"]["cached"], second.facts["calls"]["cached"]) == (0, 1)
    assert store.runs.answers(first.number)[0].answer == store.runs.answers(second.number)[0].answer != ""
    assert planning.folder_of(store, first).settings.chat.max_tokens == 64  # it does not think

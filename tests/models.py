"""Small real models, and a way to compare what they learn."""

import torch
import transformers
from safetensors.torch import load_file

T5 = "google-t5/t5-small"


def weights(folder):
    return torch.cat([tensor.flatten() for _, tensor in sorted(load_file(folder.model / "model.safetensors").items())])


def without_dropout(tiny, path):
    transformers.T5ForConditionalGeneration.from_pretrained(tiny, dropout_rate=0).save_pretrained(path)
    transformers.AutoTokenizer.from_pretrained(tiny).save_pretrained(path)
    return str(path)


def save_tiny_t5(folder):
    sizes = {"d_model": 16, "d_ff": 32, "d_kv": 8, "num_heads": 2, "num_layers": 1, "decoder_start_token_id": 0}
    torch.manual_seed(0)
    transformers.T5ForConditionalGeneration(transformers.T5Config(**sizes)).save_pretrained(folder)
    transformers.AutoTokenizer.from_pretrained(T5).save_pretrained(folder)
    return str(folder)

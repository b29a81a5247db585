"""Loading models and tokenizers, by hub name or folder."""

from typing import Any

import transformers

from workbench.corpus import WorkbenchError
from workbench.llm.memory import needing_memory

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
_CLASSES = {
    "seq2seq": "AutoModelForSeq2SeqLM",
    "extractive": "AutoModelForQuestionAnswering",
    "chat": "AutoModelForCausalLM",
}


def _load(kind: str, name: str, **options: object) -> Any:
    try:
        with needing_memory(f"loading {name}"):
            return getattr(transformers, kind).from_pretrained(name, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise WorkbenchError(f"the model {name} cannot be loaded ({cause}); give a hub name or a folder") from error


def kind_of(name: str) -> str:
    config = _load("AutoConfig", name)
    classes = " ".join(config.architectures or ())
    if "ForQuestionAnswering" in classes:
        return "extractive"
    if not config.is_encoder_decoder and "CausalLM" not in classes and "LMHead" not in classes:
        raise WorkbenchError(f"{name} is no sequence-to-sequence, extractive or chat model, so it cannot answer")
    return "seq2seq" if config.is_encoder_decoder else "chat"


def load_tokenizer(name: str) -> Any:
    return _load("AutoTokenizer", name)


def load_model(name: str, precision: str = "float32", device: Any = "cpu") -> Any:
    model = _load(_CLASSES[kind_of(name)], name, dtype=precision)
    with needing_memory(f"loading {name}, whose weights take {model.get_memory_footprint() / 2**20:,.0f} MiB"):
        return model.to(device)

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
        raise WorkbenchError(
            f"the model {name} cannot be loaded ({cause}); give its name on huggingface.co, or a folder"
        ) from error


def kind_of(name: str) -> str:
    config = _load("AutoConfig", name)
    if _is_multimodal(config):
        return "chat"
    classes = " ".join(config.architectures or ())
    if "ForQuestionAnswering" in classes:
        return "extractive"
    if not config.is_encoder_decoder and "CausalLM" not in classes and "LMHead" not in classes:
        raise WorkbenchError(f"{name} cannot answer questions; name a sequence-to-sequence, extractive or chat model")
    return "seq2seq" if config.is_encoder_decoder else "chat"


def _is_multimodal(config: Any) -> bool:
    """A chat model that also sees or hears, such as Gemma 3. It is given only text."""
    has_parts = not config.is_encoder_decoder and config.get_text_config() is not config
    return has_parts and any(type(config) in mapping for mapping in _mappings().values())


def _mappings() -> dict[str, Any]:
    """The configs that each class of chat model loads. The first leaves out the eyes, where it can."""
    return {
        "AutoModelForCausalLM": transformers.MODEL_FOR_CAUSAL_LM_MAPPING,
        "AutoModelForImageTextToText": transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING,
    }


def _class_of(name: str) -> str:
    if _is_multimodal(config := _load("AutoConfig", name)):
        return next(loader for loader, mapping in _mappings().items() if type(config) in mapping)
    return _CLASSES[kind_of(name)]


def load_tokenizer(name: str) -> Any:
    return _load("AutoTokenizer", name)


def load_model(name: str, precision: str = "float32", device: Any = "cpu") -> Any:
    model = _load(_class_of(name), name, dtype=precision)
    with needing_memory(f"loading {name}, whose weights take {model.get_memory_footprint() / 2**20:,.0f} MiB"):
        return model.to(device)

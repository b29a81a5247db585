"""Loading a pretrained model for a stage that can do without one."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from workbench.corpus import WorkbenchError


def require_the_ml_extra(flag: str) -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise WorkbenchError(f'{flag} needs the ml extra: pip install ".[ml]"')


def tokenizer_and_model(name: str, auto_class: str, called: str, remedy: str) -> tuple[Any, Any]:
    """Ready to predict, on a GPU if there is one. `called` and `remedy` word the error."""
    torch, transformers = import_module("torch"), import_module("transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = getattr(transformers, auto_class).from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise WorkbenchError(f"cannot load {called} {name} ({cause}); {remedy}") from error
    return tokenizer, model.to("cuda" if torch.cuda.is_available() else "cpu").eval()

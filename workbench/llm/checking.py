"""Finding what is wrong with a user's choice of model before a job starts."""

import re
from dataclasses import replace
from importlib.util import find_spec
from urllib.parse import urlsplit

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Chat
from workbench.llm.prompts import template
from workbench.paths import typed_path


def checked(chat: Chat) -> Chat:
    """With its paths made absolute, for a job that may be resumed from elsewhere."""
    if not chat.model:
        raise WorkbenchError("name a model: its name on huggingface.co, a folder, or its name at the endpoint")
    if chat.endpoint and chat.batch:
        raise WorkbenchError("give an endpoint or a folder of batch files, not both")
    check_device(chat.device)
    if chat.endpoint:
        _check_address(chat)
    elif chat.is_local and not all(map(find_spec, ("torch", "transformers", "accelerate"))):
        raise WorkbenchError('running a model here needs `pip install ".[ml]"`; or name an endpoint')
    if chat.batch and typed_path(chat.batch).is_file():
        raise WorkbenchError(f"{chat.batch}: is a file; name a folder for the batch files")
    if chat.prompt:
        template("", chat.prompt)
    is_a_folder = chat.is_local and typed_path(chat.model).is_dir()
    model = _absolute(chat.model) if is_a_folder else chat.model
    return replace(chat, model=model, batch=_absolute(chat.batch), prompt=_absolute(chat.prompt))


def check_device(device: str) -> None:
    if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+(,\d+)*)?", device):
        raise WorkbenchError(f"the device cannot be {device!r}; write auto, cpu, mps, cuda or cuda:0,1")


def _absolute(path: str) -> str:
    return path and str(typed_path(path).absolute())


def _check_address(chat: Chat) -> None:
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", chat.key_variable):
        raise WorkbenchError("give the name of the variable that holds the key, such as OPENAI_API_KEY, not the key")
    try:
        address = urlsplit(chat.endpoint)
        is_an_address = address.scheme in ("http", "https") and address.hostname and address.port != 0
    except ValueError:
        is_an_address = False
    if not is_an_address:
        raise WorkbenchError("the endpoint must be an address such as http://localhost:8000/v1")
    if address.username or address.password or address.query:
        raise WorkbenchError(f"the endpoint's address is stored, so keep the key out of it: use ${chat.key_variable}")

"""A run whose subject is a chat model, and the cache of replies."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager

from workbench.corpus import WorkbenchError
from workbench.corpus.chat import Reply
from workbench.llm.replies import read_reply
from workbench.qa.folder import Ask, RunFolder
from workbench.qa.subject import requests_of
from workbench.services import chatting
from workbench.services.progress import Progress
from workbench.services.runs.planning import folder_of
from workbench.store.runs import Run
from workbench.store.store import Tables


def served_replies(store: Tables, run: Run, folder: RunFolder) -> Generator[Progress, None, dict[Ask, Reply]]:
    """From an endpoint, or from batch files."""
    requests = requests_of(folder)
    try:
        replies = yield from chatting.ask_all(store, folder.settings.chat, requests.values())
    except WorkbenchError as error:
        raise WorkbenchError(f"{error}; `qa resume {run.name}` goes on from here") from error
    return {ask: replies[request.id] for ask, request in requests.items()}


@contextmanager
def sharing_the_cache(store: Tables, run: Run, folder: RunFolder) -> Iterator[set[Ask]]:
    """A local model's processes see only the folder: it is lent what the cache has, and gives what is new."""
    if not run.facts.get("is_chat"):
        yield set()
        return
    chat, requests = folder.settings.chat, requests_of(folder)
    keys = {ask: key for ask, (key, _) in zip(requests, chatting.keys_of(chat, requests.values()), strict=True)}
    cached, made = store.replies.known(chat, keys.values()), folder.completions()
    lent = {ask: cached[key] for ask, key in keys.items() if key in cached and ask not in made}
    folder.add_completions(lent)
    try:
        yield set(lent)
    finally:
        store.replies.add(chat, {keys[ask]: new for ask, new in folder.completions().items() if ask not in lent})


def local_replies(folder: RunFolder, cached: set[Ask]) -> dict[Ask, Reply]:
    return {ask: read_reply(completion, None, ask in cached) for ask, completion in folder.completions().items()}


def has_a_prompt(store: Tables, run: Run) -> bool:
    return (run.settings.is_served or bool(run.facts.get("is_chat"))) and folder_of(store, run).is_prepared


def preview(store: Tables, run: Run) -> str:
    folder = folder_of(store, run)
    return chatting.preview(store, folder.settings.chat, requests_of(folder).values())

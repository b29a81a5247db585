"""Asking a language model, for every task that does: each reply is kept in the store as it comes."""

from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from workbench.corpus.chat import Chat, Completion, Reply, Request
from workbench.corpus.text import counted
from workbench.llm.batches import REPLIES, REQUESTS, Batch
from workbench.llm.calls import base_url, identity, key_of, sent_messages
from workbench.llm.replies import read_reply
from workbench.services.progress import CancelledError, Progress
from workbench.store.store import Tables

_OUTCOMES = ("answered", "cut_off", "refused", "malformed", "pending")
_CAUSES_SHOWN = 5
_CHARACTERS_PER_TOKEN = 4


class _Source(Protocol):
    def completions(self, requests: Mapping[str, Request]) -> Iterator[dict[str, Completion]]: ...

    def stop(self) -> None: ...

    def remarks(self) -> list[str]: ...


def ask_all(store: Tables, chat: Chat, requests: Iterable[Request]) -> Generator[Progress, None, dict[str, Reply]]:
    """Every request's reply, by its id. Why some are not answered, and what a batch needs next, go in remarks."""
    keyed = keys_of(chat, requests)
    calls = dict(keyed)
    cached = store.replies.known(chat, calls)
    if chat.batch:
        fresh = _through_files(store, chat, calls, cached)
    else:
        fresh = yield from _called(store, chat, {key: calls[key] for key in calls if key not in cached})
    completions, replies, paid_for = cached | fresh, {}, set(cached) - set(fresh)
    for key, request in keyed:
        is_pending = key not in completions
        replies[request.id] = (
            Reply("pending") if is_pending else read_reply(completions[key], request.schema, key in paid_for)
        )
        paid_for.add(key)
    yield Progress(len(calls), len(calls), in_words(replies.values()), remarks=tuple(_remarks(chat, replies)))
    return replies


def keys_of(chat: Chat, requests: Iterable[Request]) -> list[tuple[str, Request]]:
    """Each request with its key in the cache. Requests that say the same have the same."""
    model = identity(chat)
    return [(key_of(model, request), request) for request in requests]


def _source(chat: Chat) -> _Source:
    """By name, since the app imports this module and must load neither library."""
    module, name = ("endpoint", "Endpoint") if chat.endpoint else ("local", "Local")
    source: _Source = getattr(import_module(f"workbench.llm.{module}"), name)(chat)
    return source


def _called(
    store: Tables, chat: Chat, calls: Mapping[str, Request]
) -> Generator[Progress, None, dict[str, Completion]]:
    completions: dict[str, Completion] = {}
    if not calls:
        return completions
    yield Progress(0, len(calls), f"Asking {chat.model}", restarts_clock=True)
    source, tokens = _source(chat), 0
    arrivals = source.completions(calls)
    try:
        for arrived in arrivals:
            store.replies.add(chat, arrived)
            completions |= arrived
            tokens += sum(completion.input_tokens + completion.output_tokens for completion in arrived.values())
            summary = f"{chat.model} has had {len(completions):,} of {counted(len(calls), 'call')}, {tokens:,} tokens"
            yield Progress(len(completions), len(calls), summary)
    except CancelledError:
        source.stop()
        for arrived in arrivals:
            store.replies.add(chat, arrived)
        raise
    yield Progress(len(calls), len(calls), summary, remarks=tuple(source.remarks()))
    return completions


def _through_files(
    store: Tables, chat: Chat, calls: Mapping[str, Request], cached: Mapping[str, Completion]
) -> dict[str, Completion]:
    """A reply in the files wins over the cache, so that one can be corrected."""
    batch = Batch(chat)
    fresh = {
        key: completion
        for key, completion in batch.read(calls).items()
        if key not in cached or (completion != cached[key] and completion.ending != "rejected")
    }
    store.replies.add(chat, fresh)
    if missing := {key: request for key, request in calls.items() if key not in cached and key not in fresh}:
        batch.write(missing)
    return fresh


def _remarks(chat: Chat, replies: Mapping[str, Reply]) -> list[str]:
    causes = Counter((reply.outcome, " ".join(reply.error.split())) for reply in replies.values() if reply.error)
    remarks = [
        f"{number:,} {outcome.replace('_', ' ')}: {error}"
        for (outcome, error), number in causes.most_common(_CAUSES_SHOWN)
    ]
    if any(reply.outcome == "pending" for reply in replies.values()):
        remarks.append(f"{batch_instructions(chat)}, and run this again.")
    return remarks


def batch_instructions(chat: Chat) -> str:
    return f"Have {Path(chat.batch) / REQUESTS} answered, put the replies in {REPLIES} beside it"


def counts(replies: Iterable[Reply]) -> dict[str, int]:
    """Of each outcome, of cached replies, and of tokens; to store with results."""
    totals = dict.fromkeys((*_OUTCOMES, "cached", "input_tokens", "output_tokens"), 0)
    for reply in replies:
        totals[reply.outcome] += 1
        totals["cached"] += reply.is_cached
        totals["input_tokens"] += reply.input_tokens
        totals["output_tokens"] += reply.output_tokens
    return totals


def in_words(replies: Iterable[Reply]) -> str:
    """'9 answered, 1 cut off, 4 from the cache; 2,100 tokens in and 80 out'."""
    return counts_in_words(counts(replies))


def counts_in_words(totals: Mapping[str, int]) -> str:
    outcomes = ", ".join(f"{totals[name]:,} {name.replace('_', ' ')}" for name in _OUTCOMES if totals[name])
    cached = f", {totals['cached']:,} from the cache" if totals["cached"] else ""
    return f"{outcomes or 'no calls'}{cached}; {totals['input_tokens']:,} tokens in and {totals['output_tokens']:,} out"


def preview(store: Tables, chat: Chat, requests: Iterable[Request]) -> str:
    """For --dry-run: the first prompt, and the calls that would be made. Nothing is sent or written."""
    calls = dict(keys_of(chat, requests))
    if not calls:
        return "There is nothing to ask, so no call would be made."
    cached = store.replies.known(chat, calls).keys() | (Batch(chat).read(calls).keys() if chat.batch else set())
    missing = [request for key, request in calls.items() if key not in cached]
    shown = [f"[{m['role']}]\n{m['content']}" for m in sent_messages(next(iter(missing or calls.values())))]
    way = f"through the batch files in {chat.batch}" if chat.batch else "on this machine"
    way = f"at {base_url(chat)}" if chat.endpoint else way
    plan = f"{counted(len(missing), 'call')} would be made to {chat.model} {way}"
    plan += f", with about {_tokens_in(missing):,} tokens in, and at most {chat.max_tokens:,} out for each."
    return "\n\n".join([*shown, plan + (f" {len(cached):,} more have a reply already." if cached else "")])


def _tokens_in(requests: Sequence[Request]) -> int:
    characters = sum(len(message["content"]) for request in requests for message in sent_messages(request))
    return characters // _CHARACTERS_PER_TOKEN

"""What a tokenizer will make of the examples, before any time is spent on them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from workbench.corpus.run import Example, Settings
from workbench.qa.contexts import model_input
from workbench.qa.matching import spelled_out

_SHOWN = 12


def check(
    tokenizer: Any, examples: Sequence[Example], contexts: Mapping[str, str], settings: Settings
) -> dict[str, Any]:
    """The shares that are cut short, and that have characters the tokenizer lacks. Each context is read once."""
    documents = list(dict.fromkeys(example.document for example in examples))
    encoded = tokenizer(
        [spelled_out(" ".join(contexts[document].split())) for document in documents], add_special_tokens=False
    )
    lengths = dict(zip(documents, map(len, encoded["input_ids"]), strict=True))
    questions = tokenizer([model_input(example.question, "") for example in examples])["input_ids"]
    answers = tokenizer([spelled_out(" ".join(example.answers[:1])) for example in examples])["input_ids"]
    cut = sum(
        len(question) + lengths[example.document] > settings.max_input or len(answer) > settings.max_answer
        for example, question, answer in zip(examples, questions, answers, strict=True)
    )
    in_contexts = {document: set(spelled_out(contexts[document])) for document in documents}
    characters_by_example = [
        in_contexts[e.document] | set(spelled_out(e.question + "".join(e.answers[:1]))) for e in examples
    ]
    lacking = {c for c in set[str]().union(*characters_by_example) if not c.isspace() and _lacks(tokenizer, c)}
    counts = Counter(character for characters in characters_by_example for character in characters & lacking)
    return {
        "truncated": cut / len(examples),
        "unknown": sum(not lacking.isdisjoint(characters) for characters in characters_by_example) / len(examples),
        "unknown_characters": "".join(sorted(counts, key=lambda c: (-counts[c], c))[:_SHOWN]),
    }


def _lacks(tokenizer: Any, character: str) -> bool:
    return tokenizer.unk_token_id in tokenizer(character, add_special_tokens=False)["input_ids"]

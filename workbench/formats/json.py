"""JSON and JSON Lines: schema.org's Recipe, SQuAD, or any object with steps or a text."""

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from workbench.corpus import InputError, Reference
from workbench.formats.fields import STEPS, field_names, recipe_of_fields
from workbench.formats.lines import whole_text
from workbench.formats.outline import read_outline
from workbench.formats.passage import plain_passage
from workbench.formats.plain import Item, Origin, tidy
from workbench.formats.text import text_blocks

MAX_CHARACTERS = 200_000_000
_MAX_DEPTH = 50
_NO_RECIPE = "no recipe or passage: expected schema.org's Recipe, SQuAD, or an object with 'steps' or 'text'"
TEXT_KEYS = ("text", "context", "passage")
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div)>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def recognises(head: list[str]) -> bool:
    return bool(re.match(r"""\s*(\{\s*["'}]|\[\s*[\[{\]])""", "".join(line[:100] for line in head)))


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    lines = iter(lines)
    head = list(islice(lines, 50))
    filled = [line.strip() for line in head if line.strip()]
    is_line_by_line = len(filled) > 1 and filled[0][0] == "{" and any(line[0] + line[-1] == "{}" for line in filled[:2])
    is_one_in_a_list = len(filled) == 3 and filled[2].startswith("]")
    if not is_line_by_line or len(filled[0]) == 1 or is_one_in_a_list:
        yield from _recipes(whole_text(chain(head, lines), origin.source, MAX_CHARACTERS, max_lines=None), origin, 1)
        return
    for number, line in enumerate(chain(head, lines), 1):
        if line.strip():
            yield from _recipes(line.rstrip(", \t"), origin, number)


def _recipes(text: str, origin: Origin, line: int) -> list[Item]:
    try:
        return recipes_in(text, origin, line) or [(line, InputError(origin.source, _NO_RECIPE, line))]
    except InputError as error:
        return [(line, error)]


def recipes_in(text: str, origin: Origin, line: int) -> list[Item]:
    """Those of one JSON value, whose text starts at `line`."""
    try:
        records = list(_records(json.loads(text.strip(" \t\xa0\x1a"), strict=False), 0))
        return [read_record(record, origin, line) for read_record, record in records]
    except json.JSONDecodeError as error:
        cause = f"not valid JSON at column {error.colno}: {re.sub(r' (starting )?at$', '', error.msg)}"
        raise InputError(origin.source, cause, line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        cause = f"the JSON is nested more than {_MAX_DEPTH} deep, or holds a number too long to read"
        raise InputError(origin.source, cause, line) from None


def _records(value: object, depth: int) -> Iterator[tuple[Callable[[Any, Origin, int], Item], dict[str, object]]]:
    if depth > _MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        values = list(value.values())
        fields = {name: values[position] for name, position in field_names(list(value)).items()}
        if re.search(r"\bRecipe\b", str(value.get("@type", "")), re.IGNORECASE):
            yield recipe_of_schema, value
        elif STEPS in fields or "ingredients" in fields:
            yield recipe_of_fields, fields
        elif isinstance(paragraphs := value.get("paragraphs"), list) and "title" in value:  # SQuAD
            title = str(value["title"]).replace("_", " ")
            for number, paragraph in enumerate(paragraphs, 1):
                heading = {"title": f"{title} {number}" if len(paragraphs) > 1 else title}
                if isinstance(paragraph, dict):  # with no context, it is reported as having no text
                    text = str(paragraph.get("context") or paragraph.get("text") or "")
                    yield passage_of_record, paragraph | heading | {"text": text}
        elif not value.keys() & {"@type", "answer_start"} and (
            key := next((k for k in TEXT_KEYS if isinstance(value.get(k), str)), None)
        ):
            yield passage_of_record, value | {"text": value[key]}
        else:
            yield from _records(values, depth)
    elif isinstance(value, list):
        for item in value:
            yield from _records(item, depth + 1)


def recipe_of_schema(record: Mapping[str, object], origin: Origin, line: int) -> Item:
    values = list(record.values())
    # An @id is an address, or only "#recipe".
    fields = {name: _without_html(values[n]) for name, n in field_names(list(record)).items() if name != "id"}
    return recipe_of_fields(fields, origin, line, has_labels=True)


def passage_of_record(record: Mapping[str, Any], origin: Origin, line: int) -> Item:
    """As a line of JSON, a paragraph of SQuAD, or one of its rows in Hugging Face's layout."""
    stated = ("id", "title", "language", "license")
    metadata = {key: str(record[key]) for key in stated if isinstance(record.get(key), str | int)}
    name, language = metadata.pop("id", ""), metadata.pop("language", "")
    if origin.kind == "recipe":
        blocks = text_blocks(record["text"].split("\n"), line)
        return next(read_outline(blocks, origin, metadata))
    questions = record.get("questions") or record.get("qas") or ([record] if "question" in record else [])
    if not isinstance(questions, list):
        return line, InputError(origin.source, "skipped a passage: its questions are not a list", line)
    items = [item if isinstance(item, dict) else {"question": item} for item in questions]
    references = []
    for number, item in enumerate(items, 1):
        if question := _first_text(item.get("question")):
            references.append(_placed(_reference(str(number), question, item), item, record["text"]))
    return plain_passage(origin, line, record["text"].split("\n"), metadata, name, references, language)


def _reference(name: str, question: str, item: Mapping[str, Any]) -> Reference:
    """With every answer that people gave. R2VQ's 'N/A' marks one that has none."""
    answers = item.get("answers")
    answer_texts = answers.get("text") if isinstance(answers, dict) else answers
    candidates = answer_texts if isinstance(answer_texts, list) else [answer_texts]
    texts = [_first_text(candidate) for candidate in (item.get("answer"), *candidates)]
    best, *others = dict.fromkeys(filter(None, texts)) or [""]
    is_impossible = item.get("is_impossible") or (isinstance(answers, dict) and answer_texts == [])
    return Reference(name, question, "N/A") if is_impossible else Reference(name, question, best or None, tuple(others))


def _placed(reference: Reference, item: Mapping[str, Any], text: str) -> Reference:
    """An offset does not outlast the tidying of white space, so the earlier occurrences are counted instead."""
    answers = item.get("answers")
    first = answers[0] if isinstance(answers, list) and answers else answers or item
    start = first.get("answer_start") if isinstance(first, dict) else None
    start = start[0] if isinstance(start, list) and start else start
    if not reference.answer or not isinstance(start, int) or start < 0:
        return reference
    if not tidy(text[start : start + 2 * len(reference.answer) + 20]).startswith(reference.answer):
        return reference
    return replace(reference, occurrence=tidy(text[:start]).count(reference.answer))


def _first_text(value: object) -> str | None:
    while isinstance(value, list | dict) and value:
        value = value[0] if isinstance(value, list) else value.get("text")
    return tidy(str(value)) if isinstance(value, str | int | float) else None


def _without_html(value: object) -> object:
    """Sites put tags and entities in their JSON-LD, some escaped twice."""
    if isinstance(value, str):
        return html.unescape(_TAG.sub("", _BREAK.sub("\n", html.unescape(value))))
    if isinstance(value, dict):
        return {key: _without_html(item) for key, item in value.items()}
    return list(map(_without_html, value)) if isinstance(value, list) else value

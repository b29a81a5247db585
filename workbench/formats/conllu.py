"""CoNLL-U: text that is already parsed into Universal Dependencies."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain

from workbench.corpus import Document, InputError, Paragraph, Sentence, Token, Word
from workbench.formats.passage import language_of
from workbench.formats.plain import MAX_SENTENCE_TOKENS, Item, Origin, derived_id, refusal, tidy, title_from_name
from workbench.language.en.instructions import is_about_cooking, is_instruction
from workbench.language.pt.contractions import as_written

PARSER = "conllu"
_COLUMNS = 10
_RANGE = re.compile(r"([0-9]{1,4})-([0-9]{1,4})")
_COMMENT = re.compile(r"#\s*([\w: ]+?)\s*(?:=\s*(.*))?")


def recognises(head: list[str]) -> bool:
    """R2VQ looks alike, but has no relation in its eighth column."""
    rows = [line.rstrip().split("\t") for line in head if re.match(r"\d+\t", line)]
    is_parsed = any(len(row) > 7 and row[6].isdigit() and re.fullmatch(r"[A-Za-z:]+", row[7]) for row in rows)
    return is_parsed or (any(len(row) == _COLUMNS for row in rows) and not any("newdoc" in line for line in head))


@dataclass
class _Text:
    line: int
    id: str = ""
    title: str = ""
    paragraphs: list[tuple[str, list[Sentence]]] = field(default_factory=list)
    error: InputError | None = None


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    text: _Text | None = None
    in_paragraph = False
    for first, comments, rows in _sentences(lines):
        if text is None or "newdoc" in comments or "newdoc id" in comments or "newdoc_id" in comments:
            if text:
                yield _document(text, origin)
            text, in_paragraph = _Text(first, comments.get("newdoc id") or comments.get("newdoc_id", "")), False
        text.title = comments.get("title") or comments.get("metadata:title") or text.title
        opens = "newpar" in comments or "newpar id" in comments
        if opens or not in_paragraph:
            text.paragraphs.append((comments.get("newpar id") or comments.get("sent_id", ""), []))
        in_paragraph |= opens
        try:
            text.paragraphs[-1][1].append(_sentence(comments, rows, origin.source))
        except InputError as error:
            text.error = text.error or error
    if text:
        yield _document(text, origin)


def _sentences(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, str], list[tuple[int, list[str]]]]]:
    first, comments, rows = 0, dict[str, str](), list[tuple[int, list[str]]]()
    for number, line in enumerate(chain(lines, [""]), 1):
        line = line.strip()
        if rows and (not line or line.startswith("#")):
            yield first, comments, rows
            first, comments, rows = 0, {}, []
        if line and not first:
            first = number
        if comment := _COMMENT.fullmatch(line):
            comments[comment[1]] = comment[2] or ""
        elif line and not line.startswith("#") and len(rows) <= 2 * MAX_SENTENCE_TOKENS:
            rows.append((number, line.split("\t")))


def _sentence(comments: dict[str, str], rows: list[tuple[int, list[str]]], source: str) -> Sentence:
    words = [(number, cells) for number, cells in rows if not re.fullmatch(r"\d+[-.]\d+", cells[0])]
    if len(words) > MAX_SENTENCE_TOKENS:
        raise InputError(source, f"the sentence has more than {MAX_SENTENCE_TOKENS:,} tokens", rows[0][0])
    tokens, tree = [], []
    for position, (number, cells) in enumerate(words, 1):
        if len(cells) != _COLUMNS:
            raise InputError(source, f"expected {_COLUMNS} tab-separated columns, found {len(cells)}", number)
        index, form, lemma, upos, _, features, head, relation, _, _ = cells
        if index != str(position):
            raise InputError(source, f"expected token number {position}, found {index!r}", number)
        if head != "_" and not (re.fullmatch(r"[0-9]{1,4}", head) and int(head) <= len(words)):
            raise InputError(source, f"the head {head!r} is no token of the sentence", number)
        lemma, upos, features = ("" if cell == "_" else cell for cell in (lemma, upos, features))
        tokens.append(Token(form, lemma, upos))
        if head != "_":
            tree.append(Word(lemma or form, upos, int(head) - 1 if int(head) else None, relation, features))
    syntax = tuple(tree) if len(tree) == len(tokens) else ()
    if _has_cycle(syntax):
        raise InputError(source, "the sentence's heads form a cycle", rows[0][0])
    if syntax and len(words) < len(rows):
        forms, syntax = as_written(
            _written_tokens(rows, [(t.form, word) for t, word in zip(tokens, syntax, strict=True)])
        )
        tokens = [Token(form, word.lemma, word.upos) for form, word in zip(forms, syntax, strict=True)]
    text = tidy(comments.get("text") or _spelled(rows))
    return Sentence(comments.get("sent_id", ""), text, tuple(tokens), syntax=syntax)


def _spelled(rows: list[tuple[int, list[str]]]) -> str:
    text, covered = "", 0
    for _, cells in rows:
        span = _RANGE.fullmatch(cells[0])
        if len(cells) > 1 and (span or (cells[0].isdecimal() and int(cells[0]) > covered)):
            text += cells[1] if "SpaceAfter=No" in cells[-1] else f"{cells[1]} "
            covered = int(span[2]) if span else covered
    return text


def _written_tokens(
    rows: list[tuple[int, list[str]]], words: list[tuple[str, Word]]
) -> list[tuple[str, list[tuple[str, Word]]]]:
    """A row such as '4-5 das' is what the text has for the words 4 and 5."""
    ranges = {}
    for _, cells in rows:
        if len(cells) > 1 and (span := _RANGE.fullmatch(cells[0])):
            ranges[int(span[1]) - 1] = int(span[2]), cells[1]
    tokens, position = [], 0
    while position < len(words):
        end, form = ranges.get(position, (0, words[position][0]))
        end = max(end, position + 1)
        tokens.append((form, words[position:end]))
        position = end
    return tokens


def _has_cycle(tree: tuple[Word, ...]) -> bool:
    rooted: set[int | None] = {None}
    for start in range(len(tree)):
        path: list[int] = []
        at: int | None = start
        while at is not None and at not in rooted:
            if at in path:
                return True
            path.append(at)
            at = tree[at].head
        rooted.update(path)
    return False


def _document(text: _Text, origin: Origin) -> Item:
    ingredients, steps = [], []
    for name, sentences in text.paragraphs:
        if "ingredients" in name.split("::"):
            ingredients += sentences
        else:
            steps.append(sentences)
    lines = [sentence.text for step in steps for sentence in step]
    reads_like_one = 5 * sum(map(is_instruction, lines)) >= 2 * len(lines) and is_about_cooking(" ".join(lines))
    kind = origin.kind or ("recipe" if ingredients or reads_like_one else "passage")
    language, cause = "en", ""
    if kind == "recipe":
        cause = refusal([sentence.text for sentence in ingredients], lines, origin.language)
    elif kind == "passage":
        language, cause = language_of(" ".join(lines), origin.language)
    if text.error or cause:
        line, cause = (text.error.line, text.error.cause) if text.error else (text.line, cause)
        return text.line, InputError(origin.source, f"skipped {kind} {text.id or '(no id)'}: {cause}", line)
    title = tidy(text.title) or ("" if text.id else title_from_name(origin.source))
    name, part = text.id or derived_id(title, lines, kind), "step" if kind == "recipe" else "par"
    paragraphs = [Paragraph(f"{name}::ingredients", tuple(ingredients))] if ingredients else []
    paragraphs += [Paragraph(f"{name}::{part}{n:02}", tuple(step)) for n, step in enumerate(steps, 1)]
    parser = PARSER if any(sentence.syntax for step in steps for sentence in step) else ""
    metadata = (("title", title),) if title else ()
    return text.line, Document(name, tuple(paragraphs), (), metadata, kind=kind, language=language, parser=parser)

"""Markdown, with or without front matter."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from workbench.formats.blocks import HEADING, INGREDIENTS, ITEM, NUMBERED, PARAGRAPH, STEPS, Block, section_of
from workbench.formats.lines import whole_text
from workbench.formats.outline import recipes_of_blocks
from workbench.formats.passage import passage_of_blocks
from workbench.formats.plain import Item, Origin, tidy
from workbench.formats.text import text_blocks
from workbench.language.en.instructions import is_instruction

_SIGNS = re.compile(r"\s*#{1,6} ?[^\W\d]|.*(\]\(\S|\*\*\w|__\w)")
_STATED = {"title": "title", "url": "url", "source": "url", "license": "license", "licence": "license"}
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)\n(?:\1|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_UNSPACED_HEADING = re.compile(r"^(#{1,6})(?=[^\W\d])", re.MULTILINE)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
# Footnotes, and Obsidian's comments, embedded files and closing tags.
_UNSEEN = re.compile(r"^\[\^\w+\]:.*|\[\^\w+\]|%%.*?%%|!\[\[[^\[\]\n]*\]\]|(?<=\S) #[a-z][\w/-]*$", re.MULTILINE)
_SHOWN = re.compile(r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]*)\]\]|==([^=\s][^=\n]*)==")  # its links and highlights


def recognises(head: list[str]) -> bool:
    return any(_SIGNS.match(line[:1_000]) for line in head) or "".join(head).lstrip().startswith(("---", "+++"))


def read(lines: Iterable[str], origin: Origin) -> Iterator[Item]:
    metadata, lists, text = front_matter(whole_text(lines, origin.source))
    blocks = []
    for name, items in lists.items():
        if section_of(name) in (INGREDIENTS, STEPS):
            blocks.append(Block(HEADING, name, 1))
            blocks += [Block(ITEM, tidy(item), 1) for item in items]
    tree = _tree(text)
    if recipes := recipes_of_blocks([*blocks, *_blocks(tree)], origin, metadata):
        return iter(recipes)
    if any(node.type in ("fence", "html_block") for node in tree.children):
        origin.note("left out blocks of code or HTML")
    return iter([passage_of_blocks([*blocks, *_blocks(tree, with_quotations=True)], origin, metadata)])


def _tree(text: str) -> SyntaxTreeNode:
    text = _UNSEEN.sub("", _UNSPACED_HEADING.sub(r"\1 ", text.replace("\xa0", " ")))
    text = _SHOWN.sub(lambda match: match[1] or match[2] or "", text)
    # Indented lines are a list's, more often than they are code.
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code").parse(text)
    return SyntaxTreeNode(tokens)


def front_matter(text: str) -> tuple[dict[str, str], dict[str, list[str]], str]:
    """The title, address and licence that it states, its lists, and the text with blank lines in its place."""
    match = _FRONT_MATTER.match(text)
    if not match or not re.search(r"^\w[\w ]* ?[:=]", match[2], re.MULTILINE):
        return {}, {}, text
    metadata, lists = {}, {}
    # Each key is read by itself, so a slip in one costs nothing else.
    for key, value in re.findall(r"^(\w+) ?[:=][ \t]*(.*(?:\n[ \t-].*)*)", match[2], re.MULTILINE):
        try:
            parsed = yaml.load(value, yaml.BaseLoader) if value[:1] in "\"'[\n>|" else value
        except (yaml.YAMLError, RecursionError):
            parsed = value.strip("\"' ")
        if isinstance(parsed, list):
            lists[key] = [item for item in parsed if isinstance(item, str)]
        elif key.lower() in _STATED and isinstance(parsed, str):
            metadata[_STATED[key.lower()]] = parsed
    return metadata, lists, "\n" * match[0].count("\n") + text[match.end() :]


def _blocks(parent: SyntaxTreeNode, with_quotations: bool = False) -> Iterator[Block]:
    """In a recipe, quotations are asides."""
    for node in parent.children:
        line = node.map[0] + 1 if node.map else 1
        if node.type == "heading":
            yield Block(HEADING, tidy(_text(node)), line, int(node.tag[1]))
        elif node.type == "paragraph":
            yield from _paragraph(node, line)
        elif node.type == "list_item":
            text = tidy(" ".join(_text(child) for child in node.children if child.type == "paragraph"))
            has_sublist = any(child.type.endswith("_list") for child in node.children)
            if text and not (has_sublist and text.endswith(":") and not is_instruction(text)):
                yield Block(
                    NUMBERED if parent.type == "ordered_list" else ITEM,
                    _CHECKBOX.sub("", text),
                    line,
                    number=int(node.info or 0),
                )
            for child in node.children:
                if child.type.endswith("_list"):
                    yield from _blocks(child)
        elif node.type == "tr":
            yield Block(ITEM, tidy(" ".join(map(_text, node.children))), line)
        elif node.type in ("bullet_list", "ordered_list", "table", "tbody"):
            yield from _blocks(node)
        elif node.type == "blockquote" and with_quotations:
            yield from _blocks(node, with_quotations)


def _paragraph(node: SyntaxTreeNode, line: int) -> list[Block]:
    blocks = text_blocks(_text(node).split("\n"), line)
    parts = [part for part in node.children[0].children if part.type != "text" or part.content.strip(": ")]
    is_a_label = len(blocks) == 1 and [part.type for part in parts] == ["strong"] and blocks[0].words < 6
    if is_a_label and blocks[0].kind == PARAGRAPH and not blocks[0].text.endswith((".", "!")):
        return [replace(blocks[0], kind=HEADING, text=blocks[0].text.rstrip(":"))]
    return blocks


def _text(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak") or (node.type == "html_inline" and node.content.startswith("<br")):
        return "\n"
    if node.type in ("text", "code_inline"):
        return node.content
    return "" if node.type in ("image", "s") else "".join(map(_text, node.children))

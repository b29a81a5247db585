"""Finding the recipes in a page of headings, lists and paragraphs, and leaving the chatter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches

from workbench.corpus import InputError
from workbench.formats._language import is_instruction
from workbench.formats._plain import STEP_NUMBER, Item, not_english, plain_recipe, title_from_name, unmarked

HEADING, ITEM, NUMBERED, PARAGRAPH = "heading", "item", "numbered", "paragraph"
UNRANKED = 9  # the level of a heading that only its wording marks as one

_INGREDIENTS, _STEPS, _CHATTER, _UNKNOWN = "ingredients", "steps", "chatter", ""
_SECTIONS = {
    _INGREDIENTS: r"(\w+ ){0,2}ingredients?( .*)?|(what |things )?you( ll| will)? need|shopping list",
    _STEPS: r"(\w+ )?(directions?|instructions?|method|preparation|procedure|steps)(?! time)( (for|to) .*)?"
    r"|how to( (make|cook|prepare|do)\b.*)?|what to do|to (make|prepare|cook)|make it|process|step by step",
    _CHATTER: r"(\w+ (s )?)?(notes?|tips?|nutrition(al)?|variations?|comments?|equipment|storage|substitutions?|faq"
    r"|reviews?|contributors?|contribution|sources?|references?|tools|utensils)( \w+){0,2}",
}
_SPELLINGS = {"ingredients": _INGREDIENTS, "directions": _STEPS, "instructions": _STEPS, "preparation": _STEPS}
_AMOUNT = re.compile(r"[~≈]?\s*([\d¼-¾⅐-⅞]|(an?|one|two|three|half|some|pinch|dash|about|few)\b)", re.IGNORECASE)
_FACT = re.compile(
    r"\W*((prep\w*|cook\w*|bak\w+|total|rest\w*|active) time|serv(es|ings?)|yields?|makes|calories|source|author|by)\b"
    r"(\s*:|\s+(about )?\d)|.*https?://",
    re.IGNORECASE,
)
_SHORT = 8  # words


@dataclass(frozen=True)
class Block:
    """`continues` marks a paragraph's second and later lines."""

    kind: str
    text: str
    line: int
    level: int = UNRANKED
    continues: bool = False

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1


@dataclass
class _Draft:
    title: str = ""
    line: int = 1
    sections: list[tuple[str, list[Block]]] = field(default_factory=lambda: [(_UNKNOWN, [])])

    def of(self, name: str) -> list[list[Block]]:
        return [blocks for section, blocks in self.sections if section == name]


def read_outline(blocks: list[Block], source: str, metadata: Mapping[str, str]) -> Iterator[Item]:
    recipes = [(draft, *_contents(draft)) for draft in _drafts([part for block in blocks for part in _labelled(block)])]
    if not any(steps for _, _, steps in recipes):
        foreign = not_english(" ".join(block.text for block in blocks[:200] if block.words > 3))
        cause = "not a known format, and no recipe's steps were found; put a heading such as 'Directions' above them"
        raise InputError(source, foreign or cause, 1)
    for draft, ingredients, steps in recipes:
        titles = [metadata.get("title"), draft.title, title_from_name(source)][len(recipes) > 1 :]
        yield plain_recipe(
            source, draft.line, ingredients, steps, {**metadata, "title": next(filter(None, titles), "")}
        )


def _section(text: str) -> str:
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", text[:80].lower())))
    if found := next((name for name, pattern in _SECTIONS.items() if re.fullmatch(pattern, words)), ""):
        return found
    close = get_close_matches(words.replace(" ", ""), _SPELLINGS, 1, 0.85) if len(words) < 25 else []
    return _SPELLINGS[close[0]] if close else _UNKNOWN


def _labelled(block: Block) -> list[Block]:
    """A line that names a section is a heading, and so is the start of 'Ingredients: 2 eggs, salt'."""
    if block.kind != PARAGRAPH:
        return [block]
    label, colon, rest = (part.strip() for part in block.text.partition(":"))
    is_short = label.count(" ") < _SHORT
    section = _section(label) if is_short and not re.match(r"\d", label) else _UNKNOWN
    if section and not (is_instruction(label) and label.count(" ") > 1) and not _FACT.match(block.text):
        if not rest:
            return [Block(HEADING, label, block.line)]
        if section == _INGREDIENTS:
            items = re.split(r";\s*" if ";" in rest else r",\s+(?![^(]*\))", rest.rstrip("."))
            return [Block(HEADING, label, block.line), *(Block(ITEM, item, block.line) for item in items)]
        if section == _STEPS and not re.match(r"\d+ ?(min|h)", rest):
            return [Block(HEADING, label, block.line), Block(PARAGRAPH, rest, block.line)]
        return []  # "Tip: ..." is one remark, and the steps may go on after it
    is_part = re.fullmatch(r"for (the )?[^,.]+", label.lower()) or (colon and not is_instruction(label))
    return [Block(HEADING, label, block.line)] if is_short and is_part and not rest else [block]


def _drafts(blocks: list[Block]) -> list[_Draft]:
    drafts, level = [_Draft()], 0
    for position, block in enumerate(blocks):
        draft = drafts[-1]
        current = draft.sections[-1][0]
        if block.kind != HEADING:
            if position == 0 and _may_be_title(block, blocks[1:2]):
                draft.title = block.text
            else:
                draft.sections[-1][1].append(block)
        elif section := _section(block.text):
            if section == _INGREDIENTS and draft.of(_STEPS) and (title := _next_title(blocks[:position], block)):
                draft.sections[-1][1][:] = [b for b in draft.sections[-1][1] if b.line < title.line]
                drafts.append(draft := _Draft(title.text, title.line))
            level = block.level if section != current else level
            draft.sections.append((section, []))
        elif len(draft.sections) == 1 and not draft.title and block.level != UNRANKED:
            draft.title = block.text
        elif block.level > level or block.level == UNRANKED or STEP_NUMBER.match(block.text):
            draft.sections.append((current, []))
        else:
            draft.sections.append((_UNKNOWN, []))
    return drafts


def _may_be_title(block: Block, following: list[Block]) -> bool:
    is_plain = block.kind == PARAGRAPH and block.words <= 12 and not block.text.endswith((".", ",", ":"))
    if not is_plain or not following or _FACT.match(block.text):
        return False
    stands_apart = not following[0].continues
    return stands_apart or not (_AMOUNT.match(block.text) or (is_instruction(block.text) and block.words > 4))


def _next_title(before: list[Block], heading: Block) -> Block | None:
    """What shows that a second list of ingredients belongs to a second recipe."""
    for block in reversed(before):
        if block.kind == HEADING and (block.level < heading.level or _section(block.text)):
            return None if _section(block.text) else block
        if heading.level == UNRANKED and not _FACT.match(block.text):
            return block if _may_be_title(block, [heading]) and not block.continues else None
    return None


def _contents(draft: _Draft) -> tuple[list[str], list[str]]:
    listed, method = draft.of(_INGREDIENTS), draft.of(_STEPS)
    if not method:
        # With no heading above them, the steps begin at the first instruction after the ingredients.
        names = [name for name, _ in draft.sections]
        rest = draft.sections[names.index(_INGREDIENTS) if listed else 0 :]
        blocks = [block for name, section in rest if name != _CHATTER for block in section]
        start = _first_step(blocks)
        listed, method = [blocks[:start] if listed else _likely_ingredients(blocks[:start])], [blocks[start:]]
        if not any(listed) and not _is_mostly_instructions(blocks[start:]):
            return [], []
    elif not listed:
        listed = [_likely_ingredients([block for section in draft.of(_UNKNOWN) for block in section])]
    return _ingredients([b for blocks in listed for b in blocks]), [t for blocks in method for t in _steps(blocks)]


def _first_step(blocks: list[Block]) -> int:
    last_amount = max((n for n, b in enumerate(blocks) if _is_measured(b)), default=-1)
    steps = [n for n, block in enumerate(blocks) if _is_step(block)]
    start = next((n for n in steps if n > last_amount), steps[0] if steps else len(blocks))
    while 0 < start < len(blocks) and blocks[start - 1].kind == NUMBERED and start - 1 > last_amount:
        start -= 1
    return start


def _is_measured(block: Block) -> bool:
    is_sentence = block.text.endswith(".") or (block.continues and block.text.count(".") > 1)
    return bool(re.match(r"[~\d¼-¾⅐-⅞]", block.text)) and block.words <= _SHORT and not is_sentence


def _is_step(block: Block) -> bool:
    """'Salt and pepper' and 'Brown sugar' open with verbs too."""
    is_a_name = block.words < 5 and not block.text.endswith((".", "!")) and block.kind != NUMBERED
    is_a_name = is_a_name or bool(re.match(r"salt\b.*(pepper|to taste)\W*$", block.text.lower()))
    return is_instruction(block.text) and not is_a_name and not _FACT.match(block.text)


def _is_mostly_instructions(blocks: list[Block]) -> bool:
    sentences = [part for block in blocks for part in re.split(r"(?<=[.!?]) ", block.text)]
    return 5 * sum(map(is_instruction, sentences)) >= 2 * len(sentences)


def _likely_ingredients(blocks: list[Block]) -> list[Block]:
    short = [b for b in blocks if not _FACT.match(b.text) and (b.kind == ITEM or not b.text.endswith((".", "!", "?")))]
    return short if any(map(_is_measured, short)) or sum(b.kind == ITEM for b in short) > 1 else []


def _ingredients(blocks: list[Block]) -> list[str]:
    has_list = any(block.kind != PARAGRAPH for block in blocks)

    def is_one(block: Block) -> bool:
        if block.kind != PARAGRAPH:
            return True
        is_sentence = block.words > _SHORT and block.text.endswith((".", "!"))
        return _is_measured(block) if has_list else not is_sentence or bool(_AMOUNT.match(block.text))

    return [block.text for block in blocks if is_one(block) and not _FACT.match(block.text)]


def _steps(blocks: list[Block]) -> list[str]:
    blocks = _unwrapped(blocks)
    is_listed = any(block.kind != PARAGRAPH for block in blocks)
    sure = [n for n, b in enumerate(blocks) if (b.kind != PARAGRAPH if is_listed else is_instruction(b.text))]
    first, last = (sure[0], sure[-1]) if sure else (0, len(blocks))
    first = first if is_listed else 0
    kept = [b for n, b in enumerate(blocks) if first <= n <= last or (is_instruction(b.text) and b.words > 2)]
    return [step for b in kept if b.kind != PARAGRAPH or not _FACT.match(b.text) for step in numbered_apart(b.text)]


def _unwrapped(blocks: list[Block]) -> list[Block]:
    """A line goes on with the one before if that stopped in mid-sentence."""
    joined: list[Block] = []
    for block in blocks:
        previous = joined[-1].text if joined and block.continues else "."
        is_cut = not previous.endswith((".", "!", "?")) and not block.text[:1].isupper()
        hangs = re.search(r"(,|\b(the|a|and|or|with|of|in|to|for|until))$", previous[-10:])
        if hangs or (is_cut and (len(previous) > 50 or not is_instruction(block.text))):
            joined[-1] = replace(joined[-1], text=f"{previous} {block.text}")
        else:
            joined.append(block)
    return joined


def numbered_apart(text: str) -> list[str]:
    """'1. Boil it. 2. Drain it.' is two steps."""
    steps, start = list[str](), 0
    for mark in re.finditer(r"(?<=[.!)] )(?:[Ss]tep )?(\d{1,2})[.):] (?=[^\W\d])", text):
        if int(mark[1]) == len(steps) + 2:
            steps.append(text[start : mark.start()])
            start = mark.end()
    return [unmarked(step, STEP_NUMBER) for step in (*steps, text[start:])]

"""Finding the recipes in a page of blocks, and leaving the chatter."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from workbench.corpus import Document, InputError
from workbench.formats.blocks import (
    CHATTER,
    HEADING,
    INGREDIENTS,
    ITEM,
    NUMBERED,
    PARAGRAPH,
    SHORT,
    STEPS,
    UNKNOWN,
    UNRANKED,
    Block,
    read_closely,
    section_of,
)
from workbench.formats.passage import passage_of_blocks
from workbench.formats.plain import (
    STEP_NUMBER,
    Item,
    Origin,
    not_english,
    numbered_apart,
    plain_recipe,
    tidy,
    title_from_name,
)
from workbench.language.en.instructions import is_about_cooking, is_instruction

_PART = re.compile(r"for .*|(\w+ )?(icing|frosting|filling|topping|sauce|crust|dough|glaze|dressing|marinade|base)")
_INGREDIENT_HEADING = re.compile(r"(ingr[eé]di\w+|zutaten)\W*", re.IGNORECASE)
_SMALL_WORDS = frozenset("the in into on with to for until over it".split())


@dataclass
class _Draft:
    line: int
    sections: list[tuple[str, list[Block]]] = field(default_factory=lambda: [(UNKNOWN, [])])
    titles: list[Block] = field(default_factory=list)  # what stands before the ingredients and could be one
    subheadings: list[Block] = field(default_factory=list)  # within the ingredients

    def of(self, name: str) -> list[list[Block]]:
        return [blocks for section, blocks in self.sections if section == name]


def read_outline(blocks: list[Block], origin: Origin, metadata: Mapping[str, str]) -> Iterator[Item]:
    """The page's recipes; or if it has none, the page as a passage."""
    yield from recipes_of_blocks(blocks, origin, metadata) or [passage_of_blocks(blocks, origin, metadata)]


def recipes_of_blocks(blocks: list[Block], origin: Origin, metadata: Mapping[str, str]) -> list[Item]:
    closely = read_closely(blocks) if origin.kind != "passage" else []
    drafts = _drafts(_with_headings(closely))
    recipes = [(draft, _ingredients(draft), _all_steps(draft)) for draft in drafts]
    if not any(
        _is_a_recipe([block.text for block in listed], steps, closely) or (origin.kind and steps)
        for _, listed, steps in recipes
    ):
        if origin.kind != "recipe" and not any(_INGREDIENT_HEADING.fullmatch(block.text) for block in closely):
            return []
        foreign = not_english(" ".join(block.text for block in blocks[:200] if block.words > 3), origin.language)
        if foreign or any(listed for _, listed, _ in recipes) or origin.kind != "recipe":
            cause = "no recipe's steps were found; put a heading such as 'Directions' above them"
            raise InputError(origin.source, f"{foreign or cause}. To read it as prose, give --kind passage", 1)
        recipes = [(drafts[0], [], [block.text for block in closely if block.is_sentence])]
    items, unused = [], sum(block.words for block in blocks if block.kind != HEADING)
    for draft, ingredients, steps in recipes:
        stated = metadata.get("title") if len(recipes) == 1 else ""
        title = stated or _title(draft, len(recipes) == 1) or title_from_name(origin.source)
        texts = [block.text for block in ingredients]
        line, recipe = plain_recipe(origin, draft.line, texts, steps, {**metadata, "title": title})
        if draft.subheadings and isinstance(recipe, Document) and len(recipe.ingredients) == len(ingredients):
            recipe = replace(recipe, groups=tuple(_group(draft, block) for block in ingredients))
        items.append((line, recipe))
        unused -= sum(text.count(" ") + 1 for text in (title, *texts, *steps))
    if unused > SHORT:
        origin.note(f"left out about {unused:,} words that are neither ingredients nor steps")
    return items


def _group(draft: _Draft, ingredient: Block) -> str:
    return next((tidy(heading.text) for heading in reversed(draft.subheadings) if heading.line <= ingredient.line), "")


def _is_a_recipe(ingredients: list[str], steps: list[str], blocks: list[Block]) -> bool:
    """A history may have a line with a number, a sentence that opens with a verb, or a heading called Method."""
    if not steps:
        return False
    if ingredients and any(block.kind == HEADING and section_of(block.text) == INGREDIENTS for block in blocks):
        return True
    sentences = [part for step in steps for part in re.split(r"(?<=[.!?]) ", step)]
    is_instructions = 10 * sum(map(is_instruction, sentences)) >= 3 * len(sentences)
    is_much_of_it = 5 * sum(map(len, (*ingredients, *steps))) >= sum(len(block.text) for block in blocks)
    return is_instructions and is_much_of_it and (len(ingredients) > 1 or is_about_cooking(" ".join(steps)))


def _with_headings(blocks: list[Block]) -> list[Block]:
    """Supply the headings that the page lacks, where a run of ingredients or of instructions begins."""
    headed_sections = {section_of(block.text) for block in blocks if block.kind == HEADING}
    if {INGREDIENTS, STEPS} <= headed_sections:
        return blocks
    result, section = list[Block](), UNKNOWN
    # Above a list that has its heading, other lists are menus and figures, and other instructions a blurb.
    listed = next((n for n, b in enumerate(blocks) if b.kind == HEADING and section_of(b.text) == INGREDIENTS), 0)
    start = 0 if any(block.kind == NUMBERED and _is_step(block) for block in blocks[:listed]) else listed
    for position, block in enumerate(blocks):
        begins = ""
        if block.kind == HEADING:
            section = section_of(block.text) or (section if section != CHATTER else UNKNOWN)
        elif position < start:
            pass
        elif section != INGREDIENTS and section != CHATTER and _opens_list(blocks[position : position + 3], section):
            begins = INGREDIENTS if section == UNKNOWN or STEPS not in headed_sections else ""
        elif (
            section not in (STEPS, CHATTER)
            and STEPS not in headed_sections
            and _opens_steps(blocks[position : position + 50], section)
        ):
            begins = STEPS
        if begins:
            result.append(Block(HEADING, section := begins, block.line))
        result.append(block)
    return result


def _opens_list(ahead: list[Block], section: str) -> bool:
    first = ahead[0]
    if first.is_measured:
        return section != STEPS or (len(ahead) > 1 and ahead[1].is_measured)
    is_named = [block.kind == ITEM and not _is_step(block) and not block.is_sentence for block in ahead[:2]]
    is_second_line = first.continues and first.words < 4 and any(block.is_measured for block in ahead[1:2])
    return is_named == [True, True] or (is_second_line and section == UNKNOWN)


def _opens_steps(ahead: list[Block], section: str) -> bool:
    first = ahead[0]
    if first.kind == NUMBERED:
        return not first.is_measured and any(map(_is_step, ahead[:3]))
    if section == INGREDIENTS:
        return _is_step(first) and not all(block.is_measured for block in ahead[1:3] or [first])
    if not _is_step(first):
        return False
    # With no ingredients above it, an instruction may be a blogger's "Make this tonight".
    sentences = [part for block in ahead for part in re.split(r"(?<=[.!?]) ", block.text)]
    has_list_below = any(b.is_measured or section_of(b.text) == INGREDIENTS for b in ahead[1:] if b.words < SHORT)
    return not has_list_below and 5 * sum(map(is_instruction, sentences)) >= 2 * len(sentences)


def _is_step(block: Block) -> bool:
    """'Salt and pepper' and 'Brown sugar' open with verbs too."""
    words = block.text.lower().rstrip(".").split()
    is_seasoning = words[0].rstrip(",") == "salt" and words[-1] in ("pepper", "taste")
    is_a_clause = block.is_sentence or block.kind == NUMBERED or len(words) > 4 or not _SMALL_WORDS.isdisjoint(words)
    return is_a_clause and not is_seasoning and is_instruction(block.text)


def _drafts(blocks: list[Block]) -> list[_Draft]:
    drafts, level, number = [_Draft(1)], 0, 0
    for position, block in enumerate(blocks):
        draft = drafts[-1]
        current = draft.sections[-1][0]
        if block.kind == HEADING and (section := section_of(block.text)):
            if section == INGREDIENTS and draft.of(STEPS) and (title := _next_title(blocks, position)):
                draft.sections[-1][1][:] = [b for b in draft.sections[-1][1] if b.line < title.line]
                drafts.append(draft := _Draft(title.line, titles=[title]))
            level = block.level if section != current else level
            draft.sections.append((section, []))
            continue
        may_be_title = _may_be_title(block) and (current != INGREDIENTS or block.kind == PARAGRAPH)
        if may_be_title and not draft.of(STEPS) and not any(b.is_measured for b in draft.sections[-1][1]):
            draft.titles.append(block)
        if block.kind == HEADING:
            is_inside = block.level > level or level == UNRANKED or bool(STEP_NUMBER.match(block.text))
            is_alone = all(other.kind == HEADING for other in blocks[position + 1 : position + 2])
            step = [Block(NUMBERED, block.text, block.line)] if is_alone and STEP_NUMBER.match(block.text) else []
            draft.sections.append((current if is_inside else UNKNOWN, step))
            draft.subheadings += [block] if is_inside and current == INGREDIENTS else []
        elif current == CHATTER and block.number == number + 1 > 1:  # the steps go on after an aside
            draft.sections.append((STEPS, [block]))
        else:
            draft.sections[-1][1].append(block)
        if block.number and draft.sections[-1][0] == STEPS:
            number = block.number
    return drafts


def _may_be_title(block: Block) -> bool:
    if block.kind == HEADING:
        return True
    is_a_name = block.kind == PARAGRAPH and block.words <= 12 and not block.text.endswith((".", ",", ":"))
    return is_a_name and not _is_step(block) and not (block.is_measured and block.line > 1)


def _title(draft: _Draft, is_only_recipe: bool) -> str:
    """The top heading of a page; failing that, the name nearest to the ingredients."""
    listed = [block for blocks in _listed(draft) for block in blocks]
    titles = [t for t in draft.titles if t not in listed and (not listed or t.line <= listed[0].line)]
    ranked = [title for title in titles if title.level != UNRANKED]
    if ranked:
        return (min(ranked, key=lambda title: title.level) if is_only_recipe else ranked[-1]).text
    names = [t for t in titles if not t.is_sentence and not _PART.fullmatch(t.text.lower())]
    capitalised = [t for t in names if t.kind == PARAGRAPH and (t.text.istitle() or t.text.isupper())]
    return (capitalised[-1] if capitalised else (names or titles)[0]).text if titles else ""


def _next_title(blocks: list[Block], heading: int) -> Block | None:
    """What shows that a second list of ingredients belongs to a second recipe, and not to its icing."""
    level = blocks[heading].level
    for distance, block in enumerate(reversed(blocks[max(heading - 20, 0) : heading])):
        if block.kind == HEADING and section_of(block.text):
            break
        is_a_line = level == UNRANKED and distance == 0 and _may_be_title(block) and not block.continues
        if is_a_line or (block.kind == HEADING and block.level < level):
            return None if _PART.fullmatch(block.text.lower()) and block.level != 1 else block
    return None


def _listed(draft: _Draft) -> list[list[Block]]:
    """Blogs talk about the ingredients under the same heading, before they list them."""
    sections = draft.of(INGREDIENTS)

    def is_talk(blocks: list[Block]) -> bool:
        return any(b.is_sentence for b in blocks) and not any(b.is_measured or b.kind != PARAGRAPH for b in blocks)

    return [blocks for blocks in sections if not is_talk(blocks)] or sections


def _ingredients(draft: _Draft) -> list[Block]:
    blocks = [block for section in _listed(draft) for block in section]
    has_list = any(block.kind != PARAGRAPH for block in blocks)
    lines: list[Block] = []
    for block in blocks:
        is_chatter = has_list or (block.words > SHORT and block.is_sentence and not block.text[:1].isdigit())
        if lines and re.fullmatch(r"[\d¼-¾⅐-⅞/ .]+", lines[-1].text):  # some sites put the amount on a line of its own
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {block.text}")
        elif block.kind != PARAGRAPH or block.is_measured or not is_chatter:
            lines.append(block)
    return lines


def _all_steps(draft: _Draft) -> list[str]:
    """A later part with no list and no instruction is a remark."""
    sections = draft.of(STEPS)
    instructing = [any(b.kind != PARAGRAPH or is_instruction(b.text) for b in section) for section in sections]
    last = max((n for n, does in enumerate(instructing) if does), default=len(sections))
    return [step for section in sections[: last + 1] for step in _steps(section)]


def _steps(blocks: list[Block]) -> list[str]:
    """The list, and around it what reads as an instruction. With no list, all up to the last instruction."""
    items = [n for n, block in enumerate(blocks) if block.kind != PARAGRAPH]
    instructions = {n for n, block in enumerate(blocks) if is_instruction(block.text) and block.words > 1}
    first, last = (items[0], items[-1]) if items else (0, max(instructions, default=len(blocks)))

    def belongs(n: int, block: Block) -> bool:
        if block.kind != PARAGRAPH or n in instructions:
            return True
        is_same_paragraph = n > last and not items and all(b.continues for b in blocks[last + 1 : n + 1])
        return (first <= n <= last and (block.is_sentence or not items)) or (is_same_paragraph and block.words > 3)

    kept = [block for n, block in enumerate(blocks) if belongs(n, block)]
    return [step for block in kept for step in numbered_apart(block.text)]

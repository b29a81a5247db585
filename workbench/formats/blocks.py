"""A page as headings, list items and paragraphs, and what each looks like by itself."""

import re
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import lru_cache

from workbench.language.en.foods import names_a_food
from workbench.language.en.instructions import is_instruction

HEADING, ITEM, NUMBERED, PARAGRAPH = "heading", "item", "numbered", "paragraph"
INGREDIENTS, STEPS, CHATTER, UNKNOWN = "ingredients", "steps", "chatter", ""
UNRANKED = 9  # the level of a heading that only its wording marks as one
SHORT = 8  # words

_SECTIONS = {
    INGREDIENTS: r"(\w+ ){0,2}ingredients?( .*)?|(what |things )?you( ll| will)? need|shopping list",
    STEPS: r"(\w+ )?(directions?|instructions?|method|preparation|procedure|steps)(?! time)( (for|to) .*)?"
    r"|how to( (make|cook|prepare|do)\b.*)?|what to do|to (make|prepare|cook)|make it|process|step by step",
    CHATTER: r"(\w+ (s )?)?(notes?|tips?|nutrition(al)?|variations?|comments?|equipment|storage|substitutions?|faq"
    r"|reviews?|contributors?|contribution|sources?|references?|tools|utensils)( \w+){0,2}",
}
_SPELLINGS = {"ingredients": INGREDIENTS, "directions": STEPS, "instructions": STEPS, "preparation": STEPS}
# Facts about the recipe, and what comes along when it is copied from a site or a letter.
_DEBRIS = re.compile(
    r"\W*((prep\w*|cook\w*|bak\w+|total|rest\w*|active) time|serv(es|ings?)|yields?|makes|calories)\b"
    r"(\s*:|\s+(about )?\d)|(from|sent|to|cc|date|source|author|categories|course|cuisine):|by \w+ \w+$"
    r"|(hi|hello|dear)\b[^.]{0,30}$|sent from my|skip to |jump to |print( recipe)?$|advertisement$|cook mode"
    r"|prevent your screen|add to your |.{0,20}substitution guide|.{0,40}\d (votes|reviews|ratings)|(\dx\s*)+$|MMMMM"
    r"|(cups|grams|metric|imperial|us( customary)?)$|((amount|quantity|qty|unit|ingredient|item|note)s?( |$)){2,4}$"
    r"|.{0,200}(https?://|»| wrote:$)",
    re.IGNORECASE,
)
_HANGING = re.compile(r"(,|\b(the|a|and|or|with|of|in|to|for|at|about|until))$")


@dataclass(frozen=True)
class Block:
    kind: str
    text: str
    line: int
    level: int = UNRANKED
    continues: bool = False  # a paragraph's second or later line
    number: int = 0  # in its list
    mark: str = ""  # its bullet, dash or number, as written

    @property
    def words(self) -> int:
        return self.text.count(" ") + 1

    @property
    def is_sentence(self) -> bool:
        return self.text.endswith((".", "!", "?"))

    @property
    def is_measured(self) -> bool:
        """'2 eggs', but not '10 minutes later, drain it.'"""
        is_prose = self.is_sentence and (self.words > 4 or is_instruction(self.text))
        return bool(re.match(r"[~\d¼-¾⅐-⅞]", self.text)) and not is_prose and ". " not in self.text[12:]

    @property
    def hangs(self) -> bool:
        return bool(_HANGING.search(self.text[-10:]))


@lru_cache(maxsize=1_000)
def section_of(text: str) -> str:
    words = " ".join(re.findall(r"[a-z]+", re.sub(r"\(.*?\)", "", text[:80].lower())))
    if section := next((name for name, pattern in _SECTIONS.items() if re.fullmatch(pattern, words)), ""):
        is_a_dish = section == CHATTER and names_a_food(words.partition(" ")[0]) and " tips" in words
        return UNKNOWN if is_a_dish else section
    close = get_close_matches(words.replace(" ", ""), _SPELLINGS, 1, 0.85) if len(words) < 25 else []
    return _SPELLINGS[close[0]] if close else UNKNOWN


def read_closely(blocks: list[Block]) -> list[Block]:
    """Without debris, with labels as headings, and with wrapped sentences joined."""
    kept = [block for block in blocks if block.text and (block.kind == NUMBERED or not _is_debris(block))]
    return _unwrapped([part for block in kept for part in _labelled(block)])


def _is_debris(block: Block) -> bool:
    return bool(_DEBRIS.match(block.text)) and not (block.words > SHORT and is_instruction(block.text))


def _labelled(block: Block) -> list[Block]:
    """A line that names a section is a heading, and so is the start of 'Ingredients: 2 eggs, salt'."""
    if block.kind != PARAGRAPH:
        return [block]
    label, colon, rest = (part.strip() for part in block.text.partition(":"))
    heading, is_short = Block(HEADING, label, block.line), label.count(" ") < SHORT
    if label.lower() in ("title", "subject") and rest:
        return [Block(HEADING, re.sub(r"^((re|fwd?): *)+", "", rest, flags=re.IGNORECASE), block.line, 1)]
    section = section_of(label) if is_short and not label[:1].isdigit() else UNKNOWN
    if not section or (is_instruction(label) and label.count(" ") > 1):
        is_part = re.fullmatch(r"for (the )?[^,.]+", label.lower()) or (colon and not is_instruction(label))
        return [heading] if is_short and is_part and not rest and not (block.continues and label.islower()) else [block]
    if not rest:
        return [heading]
    if section == INGREDIENTS:
        items = re.split(r";\s*" if ";" in rest else r",\s+(?![^(]*\)|(?:\w+ly )?\w+ed(?:,|$))", rest.rstrip("."))
        return [heading, *(Block(ITEM, item, block.line) for item in items)]
    if section == STEPS and not re.match(r"\d+ ?(min|h)", rest):
        return [heading, Block(PARAGRAPH, rest, block.line)]
    return []  # "Tip: ..." is one remark, and the steps may go on after it


def _unwrapped(blocks: list[Block]) -> list[Block]:
    """A line goes on with the one before if that stopped in mid-sentence."""
    joined: list[Block] = []
    for block in blocks:
        previous = joined[-1] if joined and block.continues and joined[-1].kind != HEADING else None
        if previous and (previous.hangs or _was_wrapped(previous, block)):
            joined[-1] = replace(previous, text=f"{previous.text} {block.text}")
        else:
            joined.append(block)
    return joined


def _was_wrapped(previous: Block, block: Block) -> bool:
    if previous.is_sentence or previous.is_measured or block.is_measured:
        return False
    is_long = len(previous.text) > 55
    if block.text[:1].isupper():
        return is_long and not is_instruction(block.text)
    return (is_long and not previous.text.islower()) or (is_instruction(previous.text) and block.is_sentence)

"""The text that a rater reads, laid out so that a recipe's ingredients and steps are both in view."""

from textual.content import Content

from workbench.selection.sets import stems

from ..widgets.text import MUTED, plain, wrapped, wrapped_paragraphs

_HEADING, _MORE = "Ingredients: ", "… (t for all)"
_SHARE_OF_THE_LIST = 0.4  # of the height, at most


def laid_out(text: str, asked: str, width: int, height: int) -> tuple[list[Content], int]:
    """The lines, and how many of them at the top hold the ingredients."""
    ingredients, steps = _parted(text)
    if not ingredients:
        return wrapped_paragraphs(steps, width), 0
    listed = _listed(ingredients, asked, width, max(int(height * _SHARE_OF_THE_LIST), 1))
    numbered = [plain(f"{number}.\xa0", MUTED) + plain(step) for number, step in enumerate(steps, 1)]
    apart = [line for step in numbered for line in _lines(step, width)]
    run_together = _lines(Content("  ").join(numbered), width)
    return [*listed, *(apart if len(listed) + len(apart) <= height else run_together)], len(listed)


def _parted(text: str) -> tuple[list[str], list[str]]:
    """An item does not say what kind its text is, and an imported study's prose may have empty lines too."""
    first, *later = text.split("\n\n")
    lines = first.split("\n")
    is_a_list = len(later) == 1 and 2 * sum(line.endswith((".", "!", "?", '"', "”")) for line in lines) < len(lines)
    return (lines, later[0].split("\n")) if is_a_list else ([], text.split("\n"))


def _listed(ingredients: list[str], asked: str, width: int, most_lines: int) -> list[Content]:
    """If there is no room for all, those that the item names come first."""

    def in_a_row(shown: list[str]) -> list[Content]:
        more = f" {_MORE}" if len(shown) < len(ingredients) else ""
        return _lines(plain(_HEADING, MUTED) + plain("; ".join(shown)) + plain(more, MUTED), width)

    if len(whole := in_a_row(ingredients)) <= most_lines:
        return whole
    named = stems(asked)
    shown = sorted(ingredients, key=lambda line: named.isdisjoint(stems(line)))
    while shown and len(in_a_row(shown)) > most_lines:
        shown.pop()
    return in_a_row(shown)


def _lines(paragraph: Content, width: int) -> list[Content]:
    return [line for _, line in wrapped(paragraph, width)]

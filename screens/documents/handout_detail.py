"""The question under the handout screen's cursor, with its key and what is amiss."""

from collections.abc import Sequence

from textual.content import Content

from workbench.formats.handouts.layout import lettered, other_answers, source
from workbench.quiz.picking import Slot
from workbench.services.arranging import Arranging

from ..common.forms import FORM_NAMES
from ..widgets.text import ANSWER, DOUBT, MUTED, lines, plain


def detail_of(slot: Slot, work: Arranging, knows_forms: bool) -> Content:
    item, forms = slot.item, work.forms_of(slot) if knows_forms else []
    others = [FORM_NAMES[form] for form in forms if form != item.form]
    notes = [f"Also as: {', '.join(others)} (f)" if others else "", source(item, work.handout.document, work.text)]
    warnings = [plain(warning, DOUBT) for warning in _warnings(slot, work.handout.slots)]
    return lines(plain(item.question, "bold"), _answer(slot), *warnings, plain(" · ".join(filter(None, notes)), MUTED))


def _answer(slot: Slot) -> Content:
    item = slot.item
    if item.form == "choice":
        options = zip(lettered(item.choices), item.choices, strict=True)
        return Content("  ").join(
            plain(f"{option.label} {option.text} ✓", ANSWER) if choice == item.answer else plain(" ".join(option))
            for option, choice in options
        )
    if item.form == "ordering":
        return plain("  ".join(f"{number}. {step}" for number, step in enumerate(item.steps_in_order, 1)))
    rest = "".join(item.why_false) or " | ".join(other_answers(item))
    return plain("→ ") + plain(item.answer or "(no answer given)", ANSWER) + plain(f"  {rest}", MUTED)


def _warnings(slot: Slot, sheet: Sequence[Slot]) -> list[str]:
    numbered = [(str(n), other) for n, other in enumerate(sheet, 1) if other.pick.question != slot.pick.question]
    told = [number for number, other in numbered if slot.clues.gives_away(other.clues)]
    tellers = [number for number, other in numbered if other.clues.gives_away(slot.clues) and number not in told]
    warnings = [f"! It may give away the answer to {', '.join(told)}."] if told else []
    if tellers:
        warnings.append(f"! Its answer may be given away by {', '.join(tellers)}.")
    if slot.candidate.retired or slot.is_doubtful:
        warnings.append(f"† Check its answer: {slot.candidate.retired or 'the rules have changed it'}.")
    return [" ".join(warnings)] if warnings else []

"""An event's hidden roles: as a phrase to go under its verb, and as a card that says where each comes from."""

from collections.abc import Sequence

from textual.content import Content

from workbench.competence.prepositions import resting_preposition
from workbench.corpus.question import DOUBTFUL
from workbench.language.en.inflection import indefinite
from workbench.recipes.kitchen.model import Moment
from workbench.recipes.reading.model import AlignedEvent, Mood, Role
from workbench.recipes.views import HiddenRole, Part

from .recipe_events import IN_DOUBT, ingredients_in, title_of
from .text import INGREDIENT, MUTED, PLACE, TOOL, UNWRITTEN, hanging, lines, plain

# In the order in which they are said.
_PARTS: dict[Part, tuple[str, str]] = {
    "object": ("Food", INGREDIENT),
    "target": ("Joins", INGREDIENT),
    "implied": ("Brings", INGREDIENT),
    "tool": ("Tool", TOOL),
    "habitat": ("Place", PLACE),
    "result": ("Makes", INGREDIENT),
}
_AND = plain(" and ", MUTED)
_NOT_DONE = {
    Mood.NEGATED: "the cook is told not to",
    Mood.OPTIONAL: "it is optional",
    Mood.CONDITIONAL: "it depends on a condition",
    Mood.PURPOSE: "it is only a purpose",
    Mood.STATE: "it only describes a state",
}


def hidden_phrase(moment: Moment, roles: Sequence[HiddenRole]) -> Content | None:
    """'cut the plums, with a knife, on the board, making the wedges'."""
    groups: dict[str, list[Content]] = {}
    for role in sorted(roles, key=lambda role: list(_PARTS).index(role.part)):
        if (role.part, role.name) != ("result", "mixture"):  # which says nothing
            groups.setdefault(_opening(moment, role), []).append(_noun(role))
    if not groups:
        return None
    event, objects = moment.event, groups.pop("", [])
    particle = "" if event.particle == "in" and "to " in groups else event.particle
    words = plain(event.verb, MUTED), plain(particle, MUTED), _AND.join(objects), plain(event.complement, MUTED)
    phrase = Content(" ").join(filter(None, words))
    for number, (opening, nouns) in enumerate(groups.items()):
        pause = ", " if number or objects or opening == "making " else " "
        conjunction = plain(f" {opening}", MUTED) if opening in ("in ", "on ") else _AND  # in the pan in the oven
        preposition = "into " if opening == "to " and particle != event.particle else opening
        phrase += plain(pause + preposition, MUTED) + conjunction.join(nouns)
    return phrase.stylize(UNWRITTEN)


def _opening(moment: Moment, role: HiddenRole) -> str:
    event = moment.event
    if role.part == "object" and not any(entity.span for entity in event.objects):
        return ""
    if role.part == "target" and event.kind == "dress":  # brush the bread
        return ""
    if role.part == "target" and event.kind == "add":
        return "to "
    if role.part == "habitat":
        is_left = event.kind in ("move", "remove") and moment.outputs and role.name not in moment.left_at.names
        return "from " if is_left else f"{resting_preposition(role.name)} "
    return {"tool": "using ", "result": "making "}.get(role.part, "with ")


def _noun(role: HiddenRole) -> Content:
    article = indefinite(role.name).removesuffix(role.name) if role.part in ("tool", "implied") else "the "
    noun = plain(article, MUTED) + plain(role.name, _PARTS[role.part][1])
    return noun + IN_DOUBT if role.confidence < DOUBTFUL else noun


def event_card(moment: Moment, roles: Sequence[HiddenRole], width: int, shows_details: bool) -> Content:
    event, rows = moment.event, list[tuple[str, Content]]()
    if event.mood is not Mood.DONE:
        rows.append(("Not done", plain(_NOT_DONE[event.mood])))
    phrases = [phrase for phrase in event.phrases if phrase.role is not Role.OTHER]
    written = [f"{phrase.role}: {phrase.text}" if shows_details else phrase.text for phrase in phrases]
    rows.append(("Written", plain(" · ", MUTED).join(map(plain, written))))
    for part, (label, style) in _PARTS.items():
        named = [plain(role.name, f"{style} {UNWRITTEN}") + _source(role) for role in roles if role.part == part]
        rows.append((label, Content(", ").join(named)))
    if moment.outputs:
        foods = "; ".join(", ".join(ingredients_in(food)) for food in moment.outputs)
        sureness = f" ({moment.trust.state:.0%} sure)" if moment.trust.state < 1 else ""
        rows.append(("Holds", plain(foods, INGREDIENT) + plain(sureness, MUTED)))
    drawn: list[Content] = []
    for label, text in rows:
        drawn += hanging(plain(f"{label:<10}", MUTED), text, width) if text else []
    return lines(*drawn)


def card_title(event: AlignedEvent, shows_details: bool) -> str:
    if not shows_details:
        return title_of(event)
    end_state = event.end_state.replace("_", " ").replace("neither", "")
    details = f"event {event.index + 1}", event.frame, end_state, "" if event.annotated else "not annotated"
    return " · ".join(filter(None, (title_of(event), *details)))


def _source(role: HiddenRole) -> Content:
    sureness = f", {role.confidence:.0%} sure" if round(role.confidence, 2) < 1 else ""
    return plain(f" ({role.source}{sureness})", MUTED)

"""The one place where drafts become English."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from string import Formatter

from workbench.asset_files import read_table
from workbench.competence.drafts import Adjunct, Anchor, Answer, Clause, Draft, Noun
from workbench.corpus import InputError
from workbench.language.en import inflection as english
from workbench.recipes.reading.model import Role

_SLOTS = frozenset({"clause", "passive", "thing", "things", "is", "was", "it", "in", "after", "first", "second"})
_AFTER_OBJECT = frozenset({"aside", "together", "back", "apart", "over", "through", "away"})
_MAX_FORMS = 10
IT, THEM = Noun("it", ""), Noun("them", "")


@cache
def _templates() -> dict[str, tuple[str, tuple[str, ...]]]:
    templates = {}
    for family, rules in read_table("templates.toml").items():
        for rule, template in rules.items():
            try:
                slots = tuple(slot for _, slot, _, _ in Formatter().parse(template) if slot is not None)
            except ValueError as error:
                raise InputError("templates.toml", f"{family}.{rule}: {error}") from error
            if unknown := set(slots) - _SLOTS:
                raise InputError("templates.toml", f"{family}.{rule} has the unknown slot {{{min(unknown)}}}")
            templates[f"{family}.{rule}"] = template, slots
    return templates


def question(draft: Draft, adjuncts: Sequence[Adjunct], anchor: Anchor | None) -> str:
    template, slots = _templates()[draft.rule]
    text = template.format_map({slot: _fill(slot, draft, adjuncts, anchor) for slot in slots})
    return text[0].upper() + text[1:]


def _fill(slot: str, draft: Draft, adjuncts: Sequence[Adjunct], anchor: Anchor | None) -> str:
    if slot in ("clause", "passive") and draft.clause:
        objects = draft.clause.objects if draft.objects is None else draft.objects
        inflect = english.spelled if slot == "clause" else english.participle
        text = _clause(draft.clause, inflect, objects if slot == "clause" else None, adjuncts, draft.stranded)
        return text + _anchor(anchor, objects if slot == "clause" else (draft.thing,) if draft.thing else ())
    if slot in ("first", "second") and draft.pair:
        return describe(draft.pair[slot == "second"], english.gerund)
    if slot == "after":
        return _anchor(anchor, (draft.thing,) if draft.thing else ())
    thing = draft.thing or IT
    many = english.is_plural(thing.name)
    return {
        "thing": noun_phrase((thing,)),
        "things": english.plural(thing.name) if slot == "things" else "",
        "is": "are" if many else "is",
        "was": "were" if many else "was",
        "it": "they" if many else "it",
        "in": draft.preposition,
    }.get(slot, "")


def _anchor(anchor: Anchor | None, named: Sequence[Noun]) -> str:
    """`named` is what the question has already named, and a pronoun can stand for."""
    if anchor is None or anchor.clause is None:
        return f" {anchor.words}" if anchor else ""
    objects = anchor.clause.objects
    if [noun.name for noun in objects] == [noun.name for noun in named]:
        objects = (pronoun(objects),)
    return f" {anchor.words} {_clause(anchor.clause, english.spelled, objects, anchor.adjuncts, '')}"


def pronoun(nouns: Sequence[Noun]) -> Noun:
    return THEM if len(nouns) > 1 or english.is_plural(nouns[0].name) else IT


def describe(anchor: Anchor, inflect: Callable[[str], str] = english.spelled) -> str:
    assert anchor.clause is not None
    return _clause(anchor.clause, inflect, anchor.clause.objects, anchor.adjuncts, "")


def _clause(
    clause: Clause,
    inflect: Callable[[str], str],
    objects: Sequence[Noun] | None,
    adjuncts: Sequence[Adjunct],
    stranded: str,
) -> str:
    """The verb and what follows it. It is passive when `objects` is None."""
    event = clause.moment.event
    verb, particle, complement = inflect(event.verb), event.particle, event.complement
    if objects is None and event.verb in ("let", "allow"):
        verb, complement = "left", f"to {english.spelled(event.sense)}"
    elif event.verb in ("stand", "sit", "rest", "rise") and objects is not None:
        verb, complement = inflect("let"), event.verb
    # "Stir in the milk", but "stir the milk into the soup".
    goes_somewhere = stranded in ("into", "onto", "to", "over") or any(a.role is Role.DESTINATION for a in adjuncts)
    if particle in ("in", "on") and goes_somewhere:
        particle = ""
    things = noun_phrase(objects or ())
    follows = (particle in _AFTER_OBJECT and len(objects or ()) <= 2) or things in ("it", "them") or bool(complement)
    words = [verb, things, complement, particle] if follows else [verb, particle, things, complement]
    leading = stranded != "with"
    words += [stranded * leading, *map(phrase, adjuncts), stranded * (not leading)]
    return " ".join(filter(None, words))


def phrase(adjunct: Adjunct) -> str:
    return f"{adjunct.preposition} {noun_phrase(adjunct.nouns)}" if adjunct.nouns else adjunct.words


def noun_phrase(nouns: Sequence[Noun]) -> str:
    """'the flour, salt and remaining sugar': one article serves the list."""
    if len(nouns) == 1:
        return f"{nouns[0].article} {nouns[0].name}".lstrip()
    items, previous = [], ""
    for noun in nouns:
        shares = (
            previous in ("the", "the remaining") and noun.article.split(" ")[0] == "the" and "of" not in noun.article
        )
        repeats = previous == "the remaining" and noun.article == "the"
        items.append(
            f"{noun.article.removeprefix('the') if shares and not repeats else noun.article} {noun.name}".strip()
        )
        previous = noun.article
    return english.listed(items)


def answer(*forms: str, unordered: bool = False) -> Answer:
    return Answer(tuple(dict.fromkeys(filter(None, forms)))[:_MAX_FORMS], unordered)


def things_answer(nouns: Sequence[Noun], *others: Sequence[Noun], prefix: str = "") -> Answer:
    """A list of things. `others` are lists that say the same: a mixture's parts, or its name."""
    lists = [nouns, *filter(None, others), *_renamed(nouns)]
    forms = [noun_phrase(found) for found in lists]
    bare = english.listed([noun.name for noun in nouns])
    return answer(
        *(f"{prefix} {form}".lstrip() for form in forms),
        forms[0],
        bare,
        unordered=any(len(found) > 1 for found in lists),
    )


def _renamed(nouns: Sequence[Noun]) -> Iterable[Sequence[Noun]]:
    for choice in range(min(max((len(noun.also) for noun in nouns), default=0), 3)):
        yield [Noun(n.also[min(choice, len(n.also) - 1)], n.article) if n.also else n for n in nouns]


def utensil_answer(noun: Noun, preposition: str, is_new: bool, cue: str = "") -> Answer:
    """'in a bowl' the first time, 'still in the bowl' later, and 'a knife' with no preposition."""
    if noun.article != "the":
        best = f"{noun.article} {noun.name}"
    elif cue == "another":
        best = f"another {noun.name}"
    else:
        best = english.indefinite(noun.name.removeprefix("first ")) if is_new else f"the {noun.name}"
    placed = f"{preposition} {best}".lstrip()
    names = (noun.name, *noun.also)
    return answer(
        f"still {placed}" if cue == "still" else placed,
        placed,
        *names,
        *(f"{preposition} the {name}".lstrip() for name in names),
    )


def by_doing(clause: Clause, adjuncts: Sequence[Adjunct]) -> str:
    return f"by {_clause(clause, english.gerund, clause.objects, adjuncts, '')}"


def by_combining(nouns: Sequence[Noun]) -> str:
    return f"by combining {noun_phrase(nouns)}"

"""Telling which tool or habitat an entity is. Chain ids decide, unless the words contradict them."""

from workbench.language.en.inflection import content_words, head, is_plural
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Entity, Kind, Origin

_ORIGINS = list(Origin)
_ANOTHER = frozenset({"another", "separate", "second", "clean", "different", "other", "fresh"})
_SYNONYMS = {"fridge": "refrigerator", "stovetop": "stove", "burner": "stove", "hob": "stove"}


class Equipment:
    def __init__(self) -> None:
        self.utensils: list[Utensil] = []
        self._by_chain: dict[str, Utensil] = {}

    def identify(self, entity: Entity, event: int, occupied: set[Utensil], current: Utensil | None) -> Utensil:
        """`current` is the vessel that the event's food stays in, unless the text moves it."""
        sort = habitat_sort(entity.name) or ("tool" if entity.kind is Kind.TOOL else "")
        utensil = self._by_chain.get(entity.chain) or self._same_as(entity, sort, current)
        if utensil is None or _is_introduced_again(entity, utensil, occupied):
            utensil = Utensil(entity.name, sort, event, entity.origin, entity.span)
            self.utensils.append(utensil)
        elif _ORIGINS.index(entity.origin) < _ORIGINS.index(utensil.origin):
            utensil.origin, utensil.span = entity.origin, entity.span
            if entity.origin is Origin.WRITTEN and head(entity.name) == head(utensil.name):
                utensil.name = entity.name
        utensil.is_vouched |= entity.is_vouched
        if entity.chain:
            self._by_chain[entity.chain] = utensil
            utensil.chains.add(entity.chain)
        return utensil

    def _same_as(self, entity: Entity, sort: str, current: Utensil | None) -> Utensil | None:
        words = content_words(entity.name)
        namesakes = [u for u in reversed(self.utensils) if _kind_of(u.name) == _kind_of(entity.name)]
        if (
            sort in ("chamber", "burner")
            or head(entity.name) in ("sink", "hand", "board", "counter", "wrap", "foil")
            or entity.origin is Origin.INFERRED
        ):
            return next(iter(namesakes), None)
        if entity.origin is Origin.HIDDEN:
            return current if current and current.sort == sort != "tool" and not entity.is_vouched else None
        if entity.determiner in ("a", "an") or says_another(f"{entity.determiner} {entity.name}"):
            return None
        fitting = [u for u in namesakes if words - {"same", "prepared"} <= content_words(u.name)]
        refers_back = entity.determiner in ("the", "each", "this") or len(words) == 1 or "prepared" in words
        if not fitting and words == {"pan"} and current and current.sort in ("pan", "bakeware"):
            return current
        return (current if current in fitting else next(iter(fitting), None)) if refers_back else None


def says_another(words: str) -> bool:
    return bool(_ANOTHER.intersection(words.split()))


def _kind_of(name: str) -> str:
    return _SYNONYMS.get(head(name), head(name))


def _is_introduced_again(entity: Entity, utensil: Utensil, occupied: set[Utensil]) -> bool:
    """'In a bowl' cannot be the bowl that the text has named and filled."""
    if entity.origin is not Origin.WRITTEN or not utensil.mixes or is_plural(entity.name):
        return False
    introduces = entity.determiner in ("a", "an") and utensil in occupied
    return introduces or (says_another(f"{entity.determiner} {entity.name}") and utensil.span != entity.span)

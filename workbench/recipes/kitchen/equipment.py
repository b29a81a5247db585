"""Telling which tool or habitat an entity is. Annotated chains decide, unless the words contradict them."""

from collections.abc import Collection, Sequence

from workbench.language.en.inflection import content_words, head, is_plural
from workbench.language.en.lexicon import lexicon
from workbench.recipes.kitchen.model import Utensil
from workbench.recipes.reading.kinds import habitat_sort
from workbench.recipes.reading.model import Entity, Kind, Origin
from workbench.recipes.reading.places import says_another

_ORIGINS = list(Origin)


class Equipment:
    def __init__(self) -> None:
        self.utensils: list[Utensil] = []
        self._by_chain: dict[str, Utensil] = {}

    def adopt(self, utensil: Utensil) -> None:
        if utensil not in self.utensils:
            self.utensils.append(utensil)

    def identify(
        self,
        entity: Entity,
        event: int,
        occupied: Collection[Utensil] = (),
        current: Utensil | None = None,
        waiting: Sequence[Utensil] = (),
    ) -> Utensil:
        """`current` is the vessel that the event's food is in. Those `waiting` were made ready, and are still empty."""
        sort = habitat_sort(entity.name) or ("tool" if entity.kind is Kind.TOOL else "")
        is_guessed = entity.is_predicted and entity.origin is Origin.WRITTEN
        utensil = None if is_guessed else self._by_chain.get(entity.chain)
        utensil = utensil or _readied(entity, waiting) or self._same_as(entity, sort, current)
        if utensil is None or _is_introduced_again(entity, utensil, occupied):
            utensil = Utensil(entity.name, sort, event, entity.origin, entity.span)
            self.utensils.append(utensil)
        elif _ORIGINS.index(entity.origin) < _ORIGINS.index(utensil.origin):
            was_inferred = utensil.origin is Origin.INFERRED
            utensil.origin, utensil.span = entity.origin, entity.span
            if entity.origin is Origin.WRITTEN and (was_inferred or head(entity.name) == head(utensil.name)):
                utensil.name = entity.name
        utensil.is_vouched |= entity.is_vouched
        if entity.chain:
            self._by_chain[entity.chain] = utensil
            utensil.chains.add(entity.chain)
        return utensil

    def _same_as(self, entity: Entity, sort: str, current: Utensil | None) -> Utensil | None:
        words = content_words(entity.name)
        namesakes = [u for u in reversed(self.utensils) if noun_of(u.name) == noun_of(entity.name)]
        if (
            sort in ("chamber", "burner")
            or head(entity.name) in lexicon().noun_lists["only_one"]
            or entity.origin is Origin.INFERRED
        ):
            return next(iter(namesakes), None)
        if entity.origin is Origin.HIDDEN:
            if entity.is_vouched and (unnamed := next((u for u in namesakes if u.origin is Origin.INFERRED), None)):
                return unnamed
            return current if current and current.sort == sort != "tool" and not entity.is_vouched else None
        if entity.determiner in ("a", "an") or says_another(f"{entity.determiner} {entity.name}"):
            return None
        fitting = [u for u in namesakes if words - {"same", "prepared"} <= content_words(u.name)]
        refers_back = entity.determiner in ("the", "each", "this") or len(words) == 1 or "prepared" in words
        if not fitting and words == {"pan"} and current and current.sort in ("pan", "bakeware"):
            return current
        # "The skillet" is the pan that the onions were fried in, though nothing named it then.
        fitting = fitting or [u for u in reversed(self.utensils) if u.origin is Origin.INFERRED and u.sort == sort][:1]
        return (current if current in fitting else next(iter(fitting), None)) if refers_back else None


def _readied(entity: Entity, waiting: Sequence[Utensil]) -> Utensil | None:
    """After 'Line a baking sheet', 'put them on a baking sheet' means that one."""
    if entity.origin is not Origin.WRITTEN or says_another(f"{entity.determiner} {entity.name}"):
        return None
    return next((utensil for utensil in waiting if noun_of(utensil.name) == noun_of(entity.name)), None)


def noun_of(name: str) -> str:
    last = head(name)
    return lexicon().utensil_synonyms.get(last, last)


def _is_introduced_again(entity: Entity, utensil: Utensil, occupied: Collection[Utensil]) -> bool:
    """'In a bowl' cannot be the bowl that the text has named and filled."""
    if entity.origin is not Origin.WRITTEN or not utensil.mixes or is_plural(entity.name):
        return False
    introduces = entity.determiner in ("a", "an") and utensil in occupied
    return introduces or (says_another(f"{entity.determiner} {entity.name}") and utensil.span != entity.span)

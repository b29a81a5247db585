"""The paper's names: those of the annotation, plainly or in dense paraphrase."""

from collections.abc import Sequence
from dataclasses import replace

from workbench.competence.drafts import Noun, Nouns
from workbench.competence.naming import paraphrase
from workbench.competence.naming.model import Made
from workbench.competence.naming.utensil_names import UtensilNames, ranked_name
from workbench.language.en import inflection as english
from workbench.language.en.lexicon import is_food
from workbench.recipes.kitchen.model import Food, Moment, Referent
from workbench.recipes.kitchen.simulation import Kitchen
from workbench.recipes.reading.model import Entity


class AnnotatedNames:
    def __init__(self, kitchen: Kitchen, is_dense: bool) -> None:
        self._kitchen, self.is_dense = kitchen, is_dense
        self.utensils = UtensilNames(kitchen.utensils, lambda utensil: ranked_name(utensil, kitchen.utensils))

    def written(self, moment: Moment, entity: Entity) -> Noun:
        noun = paraphrase.written_noun(entity, moment.referents.get(entity), self.is_dense)
        return paraphrase.without_state(noun, moment.event.sense) if entity in moment.event.objects else noun

    def objects(self, moment: Moment) -> Nouns:
        has_one_mixture = sum(len(food.ingredients) > 1 for food in moment.before) == 1
        nouns = paraphrase.understood_nouns(moment.objects, self.is_dense, has_one_mixture)
        return tuple(paraphrase.without_state(noun, moment.event.sense) for noun in nouns)

    def understood(self, moment: Moment, referents: Sequence[Referent]) -> Nouns:
        return paraphrase.understood_nouns(referents, self.is_dense)

    def whole(self, moment: Moment, food: Food) -> Nouns:
        return paraphrase.whole_nouns(food, self.is_dense)

    def brief(self, moment: Moment, objects: Nouns) -> Nouns:
        return objects

    def telling(self, nouns: Nouns, referents: Sequence[Referent]) -> Nouns:
        foods = {r.food.keys: r.food for r in referents} | {r.holder.keys: r.holder for r in referents}
        return tuple(paraphrase.spelled_out(n, foods[n.keys], self.is_dense) if n.keys in foods else n for n in nouns)

    def contents(self, holders: Sequence[Food], depth: str) -> Nouns:
        return paraphrase.part_nouns(holders, self.is_dense, depth)

    def spelled(self, words: str) -> str:
        return words

    def made_things(self) -> list[Made]:
        return [
            Made(food.name, moment.event.index, food, *self._last_state(food, moment.event.index))
            for moment in self._kitchen.done
            for food in moment.outputs
            if food.parts and food.name and food.event == moment.event.index and moment.event.results
        ]

    def _last_state(self, food: Food, event: int) -> tuple[int, Food]:
        last = event, food
        for moment in self._kitchen.done:
            if moment.event.index > event:
                last = next(((moment.event.index - 1, f) for f in moment.before if f.key == food.key), last)
                is_cooked = moment.event.kind in ("cook", "bake") and any(food.key in f.keys for f in moment.inputs)
                if is_cooked and is_food(english.head(food.name), "uncooked"):
                    return last  # what goes on the waffles is not in the batter
        final = self._kitchen.moments[-1]
        for holder in final.after:
            # What is added at the very end, with no new name, is still in the dish.
            is_base = not holder.name and [p.key for p in holder.parts if len(p.ingredients) > 1] == [food.key]
            if is_base and holder.parts[0].key == food.key:
                base = holder.parts[0]
                return final.event.index, replace(base, parts=(*base.parts, *holder.parts[1:]), doubt=holder.doubt)
            if holder.key == food.key:
                return final.event.index, holder
        return last

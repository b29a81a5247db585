"""Asking for a phrase of the event's own sentence."""

from workbench.competence.drafts import Adjunct, Answer, Clause, Draft
from workbench.competence.families.common import about
from workbench.competence.recipe import Recipe
from workbench.competence.soundness import UNCLEAN, is_clean
from workbench.competence.word_lists import says
from workbench.recipes.reading.model import Role

TANGLED = "the sentence gives this role more than once"
SAYS_LITTLE = "the answer says little"


def ask_for(recipe: Recipe, clause: Clause, rule: str, asked: list[Adjunct], answer: Answer, *without: Role) -> Draft:
    support = recipe.prover.quoted(clause.moment, *(adjunct.span for adjunct in asked))
    roles = {adjunct.role for adjunct in asked}
    draft = about(clause, f"semantic_role.{rule}", answer, support, rule, without=[*roles, *without])
    draft.unsound_if(len(asked) > len(roles) and roles - {Role.MANNER}, TANGLED)
    quoted = [adjunct.words for adjunct in asked if not adjunct.nouns]
    draft.unsound_if(not all(map(is_clean, quoted)), UNCLEAN)
    draft.slight_if(any(says(words, "leaning") for words in quoted), "the answer leans on its sentence")
    return draft

"""A recipe's question with the structure that it was worded from."""

from dataclasses import dataclass

from workbench.competence.drafts import Clause, Deed, Draft, Form, Noun
from workbench.competence.recipe import Recipe
from workbench.competence.wording import phrases
from workbench.competence.wording.questions import SLOTS, Asked
from workbench.competence.wording.templates import parsed
from workbench.corpus import Question
from workbench.corpus.text import capitalised
from workbench.quiz.words import quiz_words


@dataclass(frozen=True)
class Case:
    question: Question
    recipe: Recipe
    asked: Asked

    @property
    def draft(self) -> Draft:
        return self.asked.draft

    @property
    def answer(self) -> Form:
        return self.draft.answer[0]

    @property
    def meant(self) -> list[Clause]:
        """The event asked about, and all others that its verb could mean."""
        clause = self.draft.clause
        return [clause, *self.recipe.rivals.like(clause)] if clause else []

    def template(self, table: str) -> str:
        templates: dict[str, str] = quiz_words("cooking")[table]
        return templates.get(f"{self.draft.rule}/{self.draft.case}", templates.get(self.draft.rule, ""))

    def worded(self, table: str, answer: str = "", rival: str = "") -> str:
        """By the rule's template in that table of quiz.toml; '' if it has none."""
        template, asked = self.template(table), self.asked
        own = {
            "answer": lambda: answer,
            "rival": lambda: rival,
            "answer_name": lambda: answer.removeprefix("the "),
            "rival_name": lambda: rival.removeprefix("the "),
            "with": lambda: self.draft.stranded,
            "deed": lambda: asked._replace(anchor=None).action(),
            "done": lambda: phrases.deed(asked.deed._replace(objects=(Noun(answer, ""),))),
            "when": lambda: asked.when(asked.deed.nouns, is_short=True),
        }
        slots = parsed(self.draft.rule, template, own.keys() | SLOTS.keys(), "quiz.toml").slots
        filled = template.format_map({slot: own[slot]() if slot in own else SLOTS[slot](asked) for slot in slots})
        return capitalised(" ".join(filled.split()))


def in_step(deed: Deed | Clause) -> str:
    return f"step {(deed.clause if isinstance(deed, Deed) else deed).event.step}"

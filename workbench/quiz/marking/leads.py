"""The small words that open an answer, which a pupil may leave out or vary."""

from itertools import product
from typing import NamedTuple

from workbench.quiz.marking.habits import Habits, habits_of
from workbench.quiz.marking.numbers import number_at

_USUAL_ROUGH = 2  # the first of the language's list


class Lead(NamedTuple):
    preposition: str = ""
    rough: str = ""  # "about"
    article: str = ""

    def before(self, core: str, habits: Habits) -> str:
        shortened = {parts: short for short, parts in habits.contractions.items()}
        if not self.rough and (short := shortened.get((self.preposition, self.article))):
            return f"{short} {core}"
        return " ".join(filter(None, (*self, core)))


def parted(answer: str, language: str) -> tuple[Lead, str]:
    """'in the pan' -> in, the; 'pan'."""
    habits, words = habits_of(language), answer.split()
    if len(words) == 1 or habits.opening(answer, "set_phrases") or answer.lower() in habits.same:
        return Lead(), answer
    words[:1] = habits.contractions.get(words[0].lower(), words[:1])
    rest, lead = " ".join(words), []
    # Portuguese "a" is a preposition only where an article follows, as in "à".
    is_an_article = words[0].lower() in habits.articles and words[1] not in habits.articles
    known = (
        [] if is_an_article else habits["prepositions"],
        habits["rough"],
        [*habits.articles, *habits["possessives"]],
    )
    for entries in known:
        is_one_phrase = rest.lower() in habits.same or number_at(rest.split(), language)[0] > 1
        entry = "" if is_one_phrase else next((entry for entry in entries if rest.lower().startswith(f"{entry} ")), "")
        lead.append(entry)
        rest = rest[len(entry) :].lstrip()
    return Lead(*lead), rest


def with_each_lead(core: str, lead: Lead, other_articles: list[str], habits: Habits) -> list[str]:
    """With and without each of its small words. A thing that is 'a' may be 'the', and the reverse."""
    articles = [lead.article, *other_articles]
    if core[0].islower() and lead.article:
        for article in habits.articles.get(lead.article, habits.groups("articles")[0][:1]):
            suits_it = (article in habits["before_vowels"]) == (core[0] in "aeiou") and not core.endswith("s")
            if suits_it or article not in _indefinite(habits):
                articles.append(article)
    roughly = [lead.rough]
    if lead.rough and number_at(core.split(), habits.language)[0]:
        roughly += habits.same.get(lead.rough, habits["rough"][:_USUAL_ROUGH])
    choices = ([lead.preposition, ""], [*roughly, ""], [*articles, ""])
    leads = [Lead(*words) for words in product(*map(dict.fromkeys, choices))]
    apart = [" ".join(filter(None, (*each, core))) for each in leads if each.article in habits["may_stand_apart"]]
    return [each.before(core, habits) for each in leads] + apart


def _indefinite(habits: Habits) -> list[str]:
    """Those that depend on the next sound."""
    return [
        article for group in habits.groups("articles") if group[-1] in habits["before_vowels"] for article in group[1:]
    ]

"""What the tests of studies share."""

from dataclasses import replace

from tests.conftest import passage
from workbench.corpus import Reference
from workbench.services.studies import designing
from workbench.services.studies.designing import Design
from workbench.services.studies.model_rating import rate_study
from workbench.study.rubric import rubric_of
from workbench.wh import generate

RATERS = ("ana", "bo", "cy")
CRITERIA = ("grammaticality", "relevance", "completeness")
TOWNS = ("Faro", "Braga", "Porto", "Lisbon", "Madrid", "Seville", "Paris", "Rome", "Berlin", "Vienna")


def start(store, name="s", **design):
    designing.create(store, name, Design(**{"raters": RATERS, "size": 18, "per_item": 2} | design))
    return store.studies.get(name)


def rate_all(store, name, rater, score=lambda item, criterion: 5):
    study = store.studies.get(name)
    for item in study.queues[rater]:
        for criterion in rubric_of(study.rubric).criteria:
            store.studies.ratings(name).set(item, rater, criterion.name, score(item, criterion.name), 1.5)


def add_prose(store, annotator):
    """Passages whose questions were generated, and written by people too."""
    for number, town in enumerate(TOWNS):
        document = passage(f"In {1800 + number}, Martha Quill opened a school in {town}. The winter was hard.")
        written = (
            Reference("1", f"In which year did the school in {town} open?", str(1800 + number)),
            Reference("2", f"Who opened a school in {town}?", "Martha Quill"),
        )
        (document,) = annotator.annotate([replace(document, id=f"secret-{town}", references=written)])
        store.library.add(document)
        store.asked.replace({document.id: generate(document)})


def rate_by_model(store, chat, name="s", **arguments):
    """In this process. Returns the last progress."""
    *_, last = rate_study(store, {"study": name, "chat": chat.as_dict(), **arguments})
    return last

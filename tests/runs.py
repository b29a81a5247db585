"""What the tests of runs share. It loads no torch."""

from dataclasses import replace

from tests.conftest import plain, wait_for
from workbench.corpus import Reference
from workbench.corpus.run import Answered, Example, Settings
from workbench.jobs import control
from workbench.jobs import runs as run_jobs
from workbench.services.runs import planning
from workbench.services.runs.running import run_job

EXACT = {"max_answer": 8, "precision": "fp32"}  # accelerate allows a process one precision
RELEASED = 40
ANSWERS = {"What cuts it?": "a cleaver", "Where is it?": "on the board", "Why?": "to cook faster", "Who?": "the chef"}


def add_recipes(store):
    """The text names none of the answers, so only training can teach them."""
    references = tuple(Reference(f"q{n}", *pair) for n, pair in enumerate(ANSWERS.items()))
    for name, split, step in (("a", "train", "Chop the onion."), ("b", "val", "Chop the onions.")):
        store.library.add(replace(plain(step), id=name, references=references), split=split)


def begin(store, name, **settings):
    run_jobs.create(store, name, "", {"": Settings(questions="imported", **EXACT | settings)})
    run_jobs.start(store, name)
    return planning.folder_of(store, store.runs.get(name))


def ended(store, name):
    wait_for(lambda: control.active_jobs(store) is None or not store.runs.get(name).is_active)
    return store.runs.get(name)


def run_here(store, name, **options):
    """`qa eval` on the recipes above, with its job in this process."""
    planned = planning.testing(store, {"questions": "imported"} | options)
    planning.add(store, name, "", planned)
    list(run_job(store, {"run": name}))
    return store.runs.get(name)


def replies(rightly, blindly=None, families=("implicit", "elision"), **fields):
    """To questions on ten documents. The first 20 are pairs, and every fourth has the commonest answer."""
    answered = []
    for n in range(RELEASED):
        answer = "pot" if n % 4 else "pan"
        example = Example(str(n), f"d{n // 2 % 10}", "Where?", (answer,), families[n % len(families)], reach=n % 5)
        example = example._replace(pair=f"p{n // 2}" if n < 20 else "", **fields)
        without_context = None if blindly is None else answer if n in blindly else "wok"
        answered.append(Answered(example, answer if n in rightly else "wok", without_context, "pan"))
    return answered


def add_finished(store, name, answered, facts=None, **settings):
    """A run with these results, by default on the release v1."""
    number = store.runs.add(name, Settings(**{"release": "v1", "eval_split": "test"} | settings))
    store.runs.note(number, {"released": RELEASED} if facts is None else facts)
    store.runs.set_answers(number, answered, {"exact": 0, "f1": 0})

"""Makes the fixture for a new store format: python -m tests.stores.make tests/stores/format-N.sqlite

It has something of every kind, and all its text is hostile.
"""

import json
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from tests.conftest import HOSTILE, as_r2vq
from tests.markup import recipe
from workbench.corpus.handout import Pick
from workbench.editing.chains import new_chain, set_hidden
from workbench.editing.places import Place
from workbench.services.correcting import Correcting
from workbench.store import Filter
from workbench.store.store import Tables


def make(folder):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", "workbench", *arguments], cwd=folder, check=True)

    gold = as_r2vq(recipe("Cut[Tool=knife] the [figs]. Bake[Drop=figs] in a [dish|H].", name="gold", title=HOSTILE))
    (folder / "gold.csv").write_text(gold.replace("figs", "[/]figs"), "utf-8")
    story = f"The mill closed because the river had dried up. The miller wrote {HOSTILE} on the door in 1920."
    written = [{"question": f"{HOSTILE} Why did it close?", "answer": "the river had dried up"}]
    records = [
        {
            "id": HOSTILE,
            "title": HOSTILE,
            "ingredients": ["2 leeks", HOSTILE],
            "steps": [f"Fry the leeks with {HOSTILE}."],
        },
        {"id": "story", "title": HOSTILE, "text": story, "language": "en", "questions": written},
    ]
    (folder / "plain.jsonl").write_text("\n".join(map(json.dumps, records)))
    run("import", "gold.csv", "plain.jsonl", "--split", HOSTILE)
    run("generate", "--min-quality", "0")
    run("compare", "--no-bertscore")
    with Tables(folder / "store.sqlite") as store:
        work, place = Correcting(store, "gold", HOSTILE), Place(1, 0)
        pan = new_chain(work.document, place, "tongs")
        work.edit(set_hidden(work.document, place, "Tool", "", pan), HOSTILE)
        old, *others = store.questions(Filter(documents=("gold",)))
        store.asked.replace({"gold": [replace(old, question=HOSTILE, answer=HOSTILE, answers=(HOSTILE,)), *others]})
        first, asked = next(store.questions()), list(store.questions(Filter(kinds=("recipe",))))
        store.ratings.set(first.id, "ana", "grammaticality", 4)
        store.ratings.set(first.id, "ana", "comment", HOSTILE)
        store.decisions.reject(asked[-1].id, HOSTILE)
        store.decisions.reword(asked[-2].id, HOSTILE, HOSTILE, HOSTILE)
        store.decisions.add("story", HOSTILE, HOSTILE, HOSTILE)
        asked = list(store.questions(Filter(kinds=("recipe",))))
        store.picks.save([Pick(first.id, True, HOSTILE, HOSTILE)])
    for name, every in ((HOSTILE, 2), ("other", 3)):
        answers = {question.id: question.answer if n % every else HOSTILE for n, question in enumerate(asked)}
        (folder / "answers.json").write_text(json.dumps(answers))
        run("qa", "eval", "--predictions", "answers.json", "--split", HOSTILE, "--name", name)
    run("split", "--force", "test=1")
    run("release", "v1", "--licence", HOSTILE[1:])
    run("qa", "eval", "--predictions", "answers.json", "--release", "v1", "--name", "released")
    run("study", "create", HOSTILE, "--raters", f"ana,{HOSTILE}", "--size", "4", "--rubric", "competence")
    with Tables(folder / "store.sqlite") as store:
        study = store.studies.get(name := store.studies.names()[0])
        for rater, queue in study.queues.items():
            for n, item in enumerate(queue[:3]):
                for criterion in study.rubric["criteria"]:
                    store.studies.ratings(name).set(item, rater, criterion, 3 + n, 1.5)
                store.studies.ratings(name).set(item, rater, "comment", HOSTILE)
    run("study", "decide", name, study.items[0].id, "reword", "--question", HOSTILE)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make(Path(scratch))
        with closing(sqlite3.connect(Path(scratch, "store.sqlite"), isolation_level=None)) as connection:
            connection.execute("UPDATE jobs SET host = 'host', pid = NULL")
            for table, column in (
                ("documents", "source"),
                ("jobs", "arguments"),
                ("runs", "settings"),
                ("releases", "folder"),
            ):
                connection.execute(f"UPDATE {table} SET {column} = replace({column}, ?, '')", [f"{scratch}/"])
            connection.execute("VACUUM INTO ?", [sys.argv[1]])

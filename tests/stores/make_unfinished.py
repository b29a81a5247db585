"""Makes a store whose jobs a release left unfinished, and packs it with its logs and its run's folder:

    PYTHONPATH=CHECKOUT_OF_THE_RELEASE python tests/stores/make_unfinished.py tests/stores/unfinished-N.tar.xz

It uses only the release's commands. A run is killed after a checkpoint, and a generation after its first recipes.
"""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import closing
from pathlib import Path

import torch
import transformers

ASKED = [{"question": "What cuts it?", "answer": "a cleaver"}, {"question": "Who?", "answer": "the chef"}]
DOCUMENTS = {
    "train": [{"text": f"The chef cut the {food}.", "questions": ASKED} for food in ("leeks", "figs")],
    "val": [{"text": "The chef cut the onions.", "questions": ASKED}],
    "rest": [{"ingredients": ["2 leeks"], "steps": [f"Fry the leeks for {n} minutes."]} for n in range(2, 92)],
}
TRAINING = "--name r --model tiny --questions imported --epochs 20 --batch-size 2 --max-answer 8 --precision fp32"


def save_model(folder):
    """It reads bytes, so that it has no vocabulary to store."""
    sizes = {"vocab_size": 384, "d_model": 4, "d_ff": 4, "d_kv": 2, "num_heads": 2, "num_layers": 1}
    torch.manual_seed(0)
    config = transformers.T5Config(**sizes, decoder_start_token_id=0)
    transformers.T5ForConditionalGeneration(config).save_pretrained(folder)
    transformers.ByT5Tokenizer().save_pretrained(folder)


def make(store):
    def run(*arguments):
        subprocess.run([sys.executable, "-m", "workbench", *arguments], check=True)

    def kill_latest_job(is_time):
        while not is_time():
            time.sleep(0.002)
        os.killpg(latest("pid"), signal.SIGKILL)

    def latest(column):
        return store.execute(f"SELECT {column} FROM jobs ORDER BY number DESC").fetchone()[0]

    for split, documents in DOCUMENTS.items():
        Path("documents.jsonl").write_text("\n".join(map(json.dumps, documents)))
        run("import", "documents.jsonl", "--split", split, "--language", "en")
    save_model("tiny")
    run("qa", "train", *TRAINING.split(), "--checkpoint-seconds", "0", "--detach")
    kill_latest_job(lambda: list(Path("store.sqlite.runs/1").glob("checkpoint-00000001*")))
    time.sleep(5)  # for the trainer to see that it is an orphan
    run("annotate")
    run("generate", "--split", "rest", "--cap", "2", "--detach")
    kill_latest_job(lambda: latest("done"))


def without_local_names(store, scratch):
    """The paths become relative, so the store works from whichever folder it is unpacked in."""
    store.execute("UPDATE jobs SET host = 'host', pid = NULL")
    for table, column in (("documents", "source"), ("jobs", "arguments"), ("runs", "settings")):
        store.execute(f"UPDATE {table} SET {column} = replace({column}, ?, '')", [f"{scratch}/"])
    store.execute("VACUUM")
    for path in (Path("store.sqlite.runs/1/plan.json"), *Path("store.sqlite.logs").iterdir()):
        path.write_text(path.read_text("utf-8").replace(f"{scratch}/", ""), "utf-8")
    Path("store.sqlite.runs/1/owner").write_text("host 1")


if __name__ == "__main__":
    target = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        with closing(sqlite3.connect("store.sqlite", isolation_level=None)) as connection:
            make(connection)
            without_local_names(connection, scratch)
        with tarfile.open(target, "w:xz") as archive:
            for name in ("store.sqlite", "store.sqlite.logs", "store.sqlite.runs/1", "tiny"):
                archive.add(name)

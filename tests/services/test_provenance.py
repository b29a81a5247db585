import hashlib
import json
import shutil

import pytest

from tests.conftest import SAMPLES, STORES
from tests.corrections import CAKE
from workbench.asset_files import asset_path
from workbench.services.generating import generate_questions
from workbench.services.provenance import generated_with


@pytest.mark.slow
def test_a_generation_records_the_users_own_files(command, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "store.sqlite.models").mkdir()
    files = {
        "asset": tmp_path / "mine" / "templates.toml",
        "model": shutil.copyfile(asset_path("models/links.npz"), tmp_path / "store.sqlite.models" / "links.npz"),
        "patterns": tmp_path / "patterns.toml",
    }
    files["asset"].write_text('[implicit]\ntool = "What helps you {clause}?"\n')
    files["patterns"].write_text("# none yet\n")
    (tmp_path / "mine" / "unrelated.toml").write_text("")
    command("import", SAMPLES)
    command("generate", "--patterns", "patterns.toml", QG_WORKBENCH_ASSETS="mine")
    digests = {kind: hashlib.sha256(path.read_bytes()).hexdigest() for kind, path in files.items()}
    files["asset"].write_text("")

    (generation,) = json.loads(command("stats", "--json").stdout)["generations"]
    assert generation["documents"] == 10
    assert generation["sources"] == [{"kind": k, "path": str(files[k]), "sha256": digests[k]} for k in files]
    rows = [line.split() for line in command("stats").stdout.splitlines()]
    assert all([kind, files[kind].name, digests[kind][:12]] in rows for kind in files)

    shutil.rmtree(tmp_path / "store.sqlite.models")
    command("generate")
    assert [g["sources"] for g in json.loads(command("stats", "--json").stdout)["generations"]] == [[]]


def test_an_older_generation_does_not_claim_to_have_had_none(command, tmp_path):
    shutil.copyfile(STORES / "format-7.sqlite", tmp_path / "store.sqlite")
    assert [g["sources"] for g in json.loads(command("stats", "--json").stdout)["generations"]] == [None]
    assert "not recorded" in command("stats").stdout


def test_a_named_folder_of_models_is_remembered_but_not_passed_on(store, tmp_path):
    store.library.add(CAKE)
    list(generate_questions(store, {"options": {}, "models": str(tmp_path / "mine")}))
    assert generated_with(store, CAKE.id).models == str(tmp_path / "mine")
    list(generate_questions(store, {"options": store.asked.last_options()}))
    assert generated_with(store, CAKE.id).models == f"{store.path}.models"
    assert store.asked.last_options()["models"] == ""

"""Reading our quizzes back with other people's parsers."""

import io
import json
import shutil
import subprocess
import zipfile
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from platformdirs import user_cache_path

GIFT_PARSER = "gift-pegjs@1.0.2"


class Read(NamedTuple):
    """All as a pupil sees it. An ordering's steps are `right`, in their order."""

    kind: str
    wording: str
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()


def seen(html):
    return BeautifulSoup(f"<div>{html}</div>", "html.parser").get_text()


def _options(kind, wording, marked):
    return Read(
        kind, wording, *(tuple(text for text, is_right in marked if is_right == side) for side in (True, False))
    )


def _gift_parser():
    """A parser in JavaScript, since those in Python cannot read all that is written, or fail to import."""
    folder = user_cache_path("qg-workbench") / "tests" / GIFT_PARSER
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    if not (folder / "node_modules" / ".package-lock.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, GIFT_PARSER], check=True)
    return folder


def gift(data):
    program = "console.log(JSON.stringify(require('gift-pegjs').parse(require('fs').readFileSync(0, 'utf8'))))"
    parsed = subprocess.run(["node", "-e", program], cwd=_gift_parser(), input=data, capture_output=True)
    assert not parsed.returncode, parsed.stderr.decode()[:500]
    return [_of_gift(question) for question in json.loads(parsed.stdout) if question["type"] != "Category"]


def _of_gift(question):
    kind, wording = question["type"], seen(question["stem"]["text"])
    if kind == "MC":
        return _options("choice", wording, [(seen(c["text"]["text"]), c["isCorrect"]) for c in question["choices"]])
    if kind == "Short":
        return Read("short", wording, tuple(choice["text"]["text"] for choice in question["choices"]))
    if kind == "TF":
        return Read("true_false", wording, (str(question["isTrue"]),))
    if kind == "Matching":
        pairs = sorted(question["matchPairs"], key=lambda pair: pair["subanswer"])
        return Read("ordering", wording, tuple(seen(pair["subquestion"]["text"]) for pair in pairs))
    return Read({"Description": "passage", "Essay": "essay"}[kind], wording)


def moodle(data):
    """moodle-xml-parser knows only choices, so the rest is found by the paths that Moodle's importer takes."""
    from moodle_xml_parser.parser import parse_bytes

    choices, read = iter(parse_bytes(data)["multichoice"]), []
    for question in ElementTree.fromstring(data).findall("question[questiontext]"):
        kind, wording = question.get("type"), seen(question.findtext("questiontext[@format='html']/text"))
        answers = [(answer.findtext("text"), answer.get("fraction") == "100") for answer in question.findall("answer")]
        if kind == "multichoice":
            options = next(choices).options
            assert [option.score_fraction == 100 for option in options] == [is_right for _, is_right in answers]
            read.append(_options("choice", wording, [(seen(text), is_right) for text, is_right in answers]))
        elif kind == "truefalse":
            read.append(Read("true_false", wording, (str(dict(answers)["true"]),)))
        elif kind == "ordering":
            read.append(Read("ordering", wording, tuple(seen(text) for text, _ in answers)))
        else:
            read.append(_options({"description": "passage", "shortanswer": "short"}.get(kind, kind), wording, answers))
    return read


def qti(data):
    from pyslet.qtiv1.xml import QTIDocument

    package, read = zipfile.ZipFile(io.BytesIO(data)), []
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    assert {file.get("href") for file in manifest.findall(".//{*}file")} == {*package.namelist()[1:]}
    for file in manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file"):
        (document := QTIDocument()).read(src=package.read(file.get("href")))
        read += map(_of_qti, document.root.Assessment.SectionMixin[0].SectionItemMixin)
    return read


def _text(material):
    (text,) = material.contentChildren
    return seen(text.get_value()) if text.texttype == "text/html" else text.get_value()


def _of_qti(item):
    from pyslet.qtiv1.common import Material, VarEqual

    def material_of(element):
        return _text(next(element.find_children_depth_first(Material)))

    kind = item.ItemMetadata.QTIMetadata[0].QTIMetadataField[0].FieldEntry.get_value()
    wording, *responses = item.Presentation.get_children()
    scoring = [c for marking in item.ResProcessing for c in marking.ConditionMixin if c.SetVar]
    right = [test.get_value() for c in scoring for test in c.ConditionVar.find_children_depth_first(VarEqual)]
    if kind == "matching_question":
        places = [{label.ident: material_of(label) for label in r.render.get_children()} for r in responses]
        steps = sorted((place[key], material_of(r)) for place, key, r in zip(places, right, responses, strict=True))
        return Read("ordering", _text(wording), tuple(step for _, step in steps))
    if kind in ("multiple_choice_question", "true_false_question"):
        marked = [(material_of(label), label.ident in right) for label in responses[0].render.get_children()]
        is_a_choice = kind == "multiple_choice_question"
        return (
            _options("choice", _text(wording), marked)
            if is_a_choice
            else Read("true_false", _text(wording), (str(marked[0][1]),))
        )
    kinds = {"text_only_question": "passage", "short_answer_question": "short", "essay_question": "essay"}
    return Read(kinds[kind], _text(wording), tuple(right))


def docx(data):
    import mammoth

    return mammoth.extract_raw_text(io.BytesIO(data)).value


def worksheet(data):
    return "".join(section.get_text() for section in BeautifulSoup(data.decode(), "html.parser").select("section"))


ONLINE = {"gift": gift, "moodle": moodle, "qti": qti}
PRINTED = {"docx": docx, "worksheet": worksheet}

"""Puts the questions that the README's recipe really gets into the README, and takes its picture: make readme"""

import asyncio
import io
import os
import re
import tempfile
import textwrap
from contextlib import redirect_stdout
from itertools import zip_longest
from pathlib import Path

from workbench import api
from workbench.asset_files import asset_path
from workbench.cli.page import print_page
from workbench.formats.records import Entry
from workbench.screens.app import Workbench
from workbench.store.store import Tables

README, PICTURE = Path(__file__).parents[1] / "README.md", Path(__file__).with_name("screenshot.svg")
_RECIPE = asset_path("soup.md")
_EXAMPLE = re.compile(r"(?<=```text\n).*?(?=```)", re.DOTALL)
_LEFT = 30  # columns, for the recipe


def _asked() -> Entry:
    (document,) = api.annotate(api.read(_RECIPE))
    return Entry(document, document.title, "", api.generate(document))


def _example(entry: Entry) -> str:
    """The recipe, beside the questions that `ask` shows on a terminal."""
    with redirect_stdout(io.StringIO()) as page:
        print_page(entry, why=False, is_short=True)
    questions = page.getvalue().splitlines()[2:-2]
    recipe = [part for line in _RECIPE.read_text("utf-8").splitlines() for part in _wrapped(line)]
    rows = zip_longest(recipe, questions, fillvalue="")
    return "".join(f"{left:{_LEFT}}│  {right}".rstrip() + "\n" for left, right in rows)


def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, _LEFT - 1, subsequent_indent="   ") or [""]


def current_readme() -> str:
    return _EXAMPLE.sub(lambda _: _example(_asked()), README.read_text("utf-8"), count=1)


async def _picture(entry: Entry) -> str:
    with tempfile.TemporaryDirectory() as folder, Tables(Path(folder, "store.sqlite")) as store:
        store.library.add(entry.document)
        store.asked.replace({entry.document.id: list(entry.questions)})
        async with Workbench(store, "you").run_test(size=(132, 24)) as pilot:
            await pilot.press("enter", "2", "j", "j", "j")
            await pilot.pause()
            picture: str = pilot.app.export_screenshot()
    picture = picture.replace(folder + os.sep, "&#160;" * (len(folder) + 1))
    return re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)  # or viewing it would fetch a font


if __name__ == "__main__":
    os.environ["COLUMNS"] = "80"
    README.write_text(current_readme(), "utf-8")
    PICTURE.write_text(asyncio.run(_picture(_asked())), "utf-8")

"""A comparison with people's questions, laid out as text."""

from collections.abc import Mapping
from typing import Any

from workbench.corpus.table import Table
from workbench.corpus.text import counted
from workbench.study import similarity
from workbench.study.tables import p_value


def comparison_text(results: Mapping[str, Any]) -> str:
    rows = results["aspects"]
    names = [name for name in similarity.METRICS if name in rows[0]]

    def test(figures: Mapping[str, Any]) -> list[str]:
        if figures["t"] is None:
            return ["-", "-"]
        return [f"{figures['t']:.2f}", p_value(figures["p"])]

    def table(title: str, labels: tuple[str, str], cells: Any) -> list[str]:
        above = ["", "", *(text for name in names for text in (similarity.METRICS[name], ""))]
        body = []
        for row in rows:
            figures = [cell for name in names for cell in cells(row[name])]
            body.append([row["aspect"], f"{row['questions']:,}", *figures])
        return Table(title, [above, ["aspect", "n", *labels * len(names)], *body]).lines()

    lines = table(
        "Worst and best match with people's questions",
        ("worst", "best"),
        lambda f: [f"{f['worst']:.2f}", f"{f['best']:.2f}"],
    )
    lines += ["", *table("Best against worst: Student's paired t-test", ("t", "p"), test), ""]
    if any(row[name]["t"] is None for row in rows for name in names):
        lines.append("- means too little data: the test needs sentences with several references.")
    layer = "" if results.get("bert_layer") is None else f", layer {results['bert_layer']}"
    source = f" BERTScore by {results['bert']}{layer}." if results["bert"] else ""
    return "\n".join([*lines, f"{counted(results['references'], 'reference')}.{source} {results['note']}".strip()])

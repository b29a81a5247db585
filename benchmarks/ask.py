"""`ask` on one recipe, against only loading spaCy's model: python benchmarks/ask.py FILE"""

import sys
from statistics import median

from commands import python

from workbench.parsing.models import chosen_model

_ROUNDS = 7
# Where torch is installed spaCy would import it, and take seconds longer than `ask` lets it.
_LOAD = "import sys; sys.modules['torch'] = None; import spacy; spacy.load(sys.argv[1])"


def main(path: str) -> None:
    ratios, peaks = [], []
    for _ in range(_ROUNDS):
        loading, _ = python("-c", _LOAD, str(chosen_model("spacy").folder))
        asking, peak = python("-m", "workbench", "ask", "--parser", "spacy", path)
        ratios.append(asking / loading)
        peaks.append(peak)
        print(f"spaCy {loading:.2f} s; ask {asking:.2f} s; ratio {ratios[-1]:.2f}")
    print(f"median ratio {median(ratios):.2f}; peak memory {max(peaks):.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1])

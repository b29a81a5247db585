"""Whether a text instructs a cook."""

import re
from functools import cache

from workbench.asset_files import read_table

_CLAUSE = re.compile(r"[.;!]\s+")
_LEAD = re.compile(
    r"(?:(?:in|on|into|using|with|when|once|while|after|before|if|to|over)\b[^,]{0,80},\s*)?"
    r"(?:(?:then|now|next|first|finally|meanwhile|just|you|\w+ly),?\s+)*([^\W\d][\w-]*)(?:\s+(\w+))?"
)


@cache
def cooking_verbs() -> frozenset[str]:
    verbs = read_table("verbs.toml")
    infinitives = [verb for kind in verbs["kinds"].values() for verb in kind["verbs"].split()]
    return frozenset({*infinitives, *verbs["spellings"], "sauté", "bring", "let", "allow", "pre-heat"})


def is_instruction(text: str) -> bool:
    """Whether one of its sentences opens with a cooking verb."""
    for clause in _CLAUSE.split(text.lower()):
        lead = _LEAD.match(clause)
        if lead and lead[1] in cooking_verbs() and lead[2] not in ("time", "is", "are", "was", "of", "me", "us"):
            return True
        if clause.startswith(("in a ", "in the ")) and cooking_verbs().intersection(clause.split()[3:8]):
            return True
    return False


@cache
def _kitchen_words() -> frozenset[str]:
    kinds, things = read_table("verbs.toml")["kinds"], read_table("things.toml")
    lists = [kinds[name]["verbs"] for name in ("cook", "bake")] + [things["mass"], *things["alike"]["groups"]]
    lists += [things["foods"][name] for name in ("liquid", "fat", "seasoning", "made")]
    lists += [things["habitats"][name] for name in ("pan", "chamber")]
    return frozenset(word.removesuffix("s") for words in lists for word in words.split()) | {"egg", "bowl"}


def is_about_cooking(text: str) -> bool:
    return any(word.removesuffix("s") in _kitchen_words() for word in re.findall(r"\w+", text.lower()))

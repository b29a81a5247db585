"""One module or package for each name in `FAMILIES`. A rule's docstring is an example, which a test runs."""

from importlib import import_module

from workbench.competence.families.common import Family
from workbench.corpus import FAMILIES

FAMILY_RULES: dict[str, Family] = {name: import_module(f"{__name__}.{name}").FAMILY for name in FAMILIES}

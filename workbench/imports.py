import sys
from collections.abc import Iterator
from contextlib import contextmanager


class _Refusal:
    def __init__(self, package: str) -> None:
        self._package = package

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == self._package:
            raise ModuleNotFoundError(name=name)


@contextmanager
def hidden_package(package: str) -> Iterator[None]:
    """Make a package look absent, to a library that would spend seconds importing it for nothing."""
    refusal = _Refusal(package)
    sys.meta_path.insert(0, refusal)
    try:
        yield
    finally:
        sys.meta_path.remove(refusal)

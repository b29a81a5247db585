class WorkbenchError(Exception):
    """A failure whose message is written for the user, and needs no traceback."""


class InputError(WorkbenchError):
    """Something wrong in a file, with the place where it is."""

    def __init__(self, source: str, cause: str, line: int | None = None) -> None:
        super().__init__(f"{source}:{line}: {cause}" if line else f"{source}: {cause}")
        self.source = source
        self.cause = cause
        self.line = line

"""Prompt templates: TOML files with a `user` message and perhaps a `system` one, each a Jinja template."""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

from workbench.asset_files import asset_or_override, read_toml
from workbench.corpus import InputError
from workbench.corpus.chat import Message
from workbench.paths import typed_path

_ROLES = ("system", "user")


def fenced(text: str, tag: str = "text") -> str:
    """The text as it is, between tags that it does not hold, so that it cannot close them."""
    names = (f"{tag}-{number}" if number else tag for number in count())
    name = next(name for name in names if f"</{name}" not in str(text).lower())
    return f"<{name}>\n{text}\n</{name}>"


@dataclass(frozen=True)
class Template:
    text: str  # the whole file, to store with results
    source: str = field(default="the prompt", compare=False)

    def messages(self, **fields: Any) -> list[Message]:
        """The field `text` is a document's, and is always fenced. A template fences others with `| fenced("tag")`."""
        from jinja2 import TemplateError

        if fields.get("text"):
            fields["text"] = fenced(fields["text"])
        try:
            contents = {role: compiled.render(fields).strip() for role, compiled in self._compiled.items()}
        except (TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise InputError(self.source, f"{error}; this prompt's fields are {', '.join(fields)}") from error
        return [{"role": role, "content": content} for role, content in contents.items() if content]

    @cached_property
    def _compiled(self) -> dict[str, Any]:
        from jinja2 import StrictUndefined, TemplateSyntaxError
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        table = tomllib.loads(self.text)
        if "user" not in table or not all(key in _ROLES and isinstance(value, str) for key, value in table.items()):
            raise InputError(
                self.source, 'a prompt file needs user = "...", may have system = "...", and has no other key'
            )
        jinja = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
        jinja.filters["fenced"] = fenced
        compiled = {}
        for role in filter(table.__contains__, _ROLES):
            try:
                compiled[role] = jinja.from_string(table[role])
            except TemplateSyntaxError as error:
                raise InputError(self.source, f"line {error.lineno} of `{role}`: {error.message}") from error
        return compiled


def template(name: str, file: str = "") -> Template:
    """assets/prompts/NAME.toml, or the user's `file` in its place."""
    path = typed_path(file) if file else asset_or_override(f"prompts/{name}.toml")
    read_toml(path)  # for its account of a file that is missing or no TOML
    return Template(path.read_text("utf-8-sig"), str(path))

"""A choice that decides which other fields its form shows."""

from collections.abc import Collection, Mapping

from textual.widget import Widget

from .fields import Choice


class Unfolding(Choice):
    """It starts at its first option. Each of `fields` is shown only while the option that it is under is chosen."""

    def __init__(self, labels: Mapping[str, str], fields: Mapping[str, Collection[Widget]]) -> None:
        super().__init__(labels, "")
        self._fields = fields
        self._unfold()

    def action_move(self, by: int) -> None:
        super().action_move(by)
        self._unfold()
        if isinstance(self.parent, Widget):
            self.call_after_refresh(self.parent.refresh)  # which draws the labels

    def _unfold(self) -> None:
        for option, fields in self._fields.items():
            for field in fields:
                field.display = option == self.value

"""What one run has to tell the instructor, on the terminal and in the report."""

from collections.abc import Callable
from dataclasses import dataclass, field

Warn = Callable[[str], None]


@dataclass
class Notes:
    """What the report says of a run: notices, which are also shown at once, and what was read."""

    show: Warn
    headlines: list[str] = field(default_factory=list)  # these may change every grade
    urgent: list[str] = field(default_factory=list)  # these may change a grade
    others: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)

    def headline(self, message: str) -> None:
        self.headlines.append(message)
        self.show(message)

    def alert(self, message: str) -> None:
        self.urgent.append(message)
        self.show(message)

    def warn(self, message: str) -> None:
        self.others.append(message)
        self.show(message)

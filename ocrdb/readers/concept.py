"""What every vocabulary reader gives back."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Concept:
    uri: str | None
    labels: dict[str, str] = field(default_factory=dict)  # preferred, by language; "" where none is stated
    alternative_labels: list[str] = field(default_factory=list)
    notation: str | None = None
    broader: list[str] = field(default_factory=list)  # URIs, labels or notations

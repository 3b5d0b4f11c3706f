"""The place of a finding in its sentence."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Span:
    """The tokens `start` to `end`, the end excluded. Each kind of finding adds its own values."""

    start: int
    end: int

from typing import NamedTuple


class Row(NamedTuple):
    """One line of the table that a scenario reports."""

    what: str
    measured: str
    target: str = ""

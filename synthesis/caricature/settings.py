"""What can be set when an artist is trained. Nothing here is slow to import."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any, cast

from synthesis.errors import OptionError
from synthesis.settings import changed_settings

LEAST_PAIRS, MOST_PAIRS = 10, 5000


def _setting(default: float, least: float, most: float, help: str) -> Any:
    return field(default=default, metadata={"help": help, "range": (least, most)})


@dataclass(frozen=True)
class ArtistSettings:
    support: int = _setting(
        15, 2, 200, "k: how many examples support each prototype or trait; never over a third of them."
    )
    remainder: float = _setting(0.1, 0.01, 0.9, "λ: prototypes are added until this share of the variance is left.")
    scaling: float = _setting(0.5, 0.05, 2, "b, for the scaling method: the share of a face's oddity that is added.")
    neighbours: int = _setting(5, 1, 50, "For the neighbours method: how many similar faces are mixed.")
    personal: float = _setting(
        1.5, 0, 5, "For the blend method: the weight of what is special in a face, against the artist's habit."
    )

    def __post_init__(self) -> None:
        for setting in fields(self):
            value, (least, most) = getattr(self, setting.name), setting.metadata["range"]
            if not isinstance(value, int | type(setting.default)) or not least <= value <= most:
                kind = "a whole number" if isinstance(setting.default, int) else "a number"
                raise OptionError(f"{setting.name} must be {kind} from {least} to {most}, not {value!r}")


def artist_settings(changes: Mapping[str, object]) -> ArtistSettings:
    return cast(ArtistSettings, changed_settings(ArtistSettings, changes, "an artist"))

"""The settings of a `cartoon` style. Nothing here is slow to import."""

from dataclasses import dataclass, field

from synthesis.corrections import rgb_of

MOST_CHARACTER = 3


@dataclass(frozen=True)
class CartoonSettings:
    character: float = field(
        default=1.5,
        metadata={"help": "How much of a sitter's difference from the average face goes onto the artist's."},
    )
    ground: str = field(
        default="artist", metadata={"help": "The background: a colour as #RRGGBB, or the artist's own."}
    )

    def __post_init__(self) -> None:
        if not 0 <= self.character <= MOST_CHARACTER:
            raise ValueError(f"character must be from 0 to {MOST_CHARACTER}")
        if self.ground != "artist" and not rgb_of(self.ground):
            raise ValueError("ground must be artist or #RRGGBB")

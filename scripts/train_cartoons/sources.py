"""The mixture of examples that the network learns from."""

from collections import defaultdict
from collections.abc import Iterable

from scripts.train_cartoons.artists.portrait import Illustrator
from scripts.train_cartoons.chance import maybe, one_of, weighted
from scripts.train_cartoons.drawn.media import in_some_medium
from scripts.train_cartoons.drawn.portrait import draw_no_portrait, draw_portrait
from scripts.train_cartoons.drawn.stamps import Stamps
from scripts.train_cartoons.example import Example
from scripts.train_cartoons.realistic import faceless, sketched


class Sources:
    def __init__(self, styles: Iterable[str], realistic: list[Example]) -> None:
        self._illustrators, self._realistic = [Illustrator(style) for style in styles], realistic
        self._stamps: Stamps = defaultdict(list)
        for illustrator in self._illustrators:
            for label, stamp in illustrator.stamps():
                self._stamps[label].append(stamp)

    def example(self) -> Example:
        kind = weighted(drawn=65, illustrated=26, realistic=5, faceless=4)
        if kind == "realistic":
            return sketched(one_of(self._realistic))
        if kind == "faceless":
            return in_some_medium(draw_no_portrait()) if maybe(0.5) else faceless(one_of(self._realistic))
        return in_some_medium(
            draw_portrait(self._stamps) if kind == "drawn" else one_of(self._illustrators).portrait(self._stamps)
        )

"""Training a style by one of the methods."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain, islice
from typing import Any

from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.styles.cartoon_settings import CartoonSettings
from synthesis.styles.methods import DEFAULT_METHOD, settings_for
from synthesis.styles.protocol import LearnedStyle
from synthesis.training.cartoon.learning import train_cartoon
from synthesis.training.cartoon.reading import is_cartoon
from synthesis.training.examples import Example, OnSkip
from synthesis.training.style.aligned import train_aligned
from synthesis.training.style.learning import train_detailed

LOOKED_AT = 7  # drawings, to tell a cartoonist


def _train_either(examples: Iterable[Example], settings: DetailedSettings, on_skip: OnSkip) -> LearnedStyle:
    rest = iter(examples)
    first = list(islice(rest, LOOKED_AT))
    verdicts = [verdict for example in first if (verdict := is_cartoon(example.drawing, example.notes)) is not None]
    if sum(verdicts) > len(verdicts) / 2:
        return train_cartoon(chain(first, rest), CartoonSettings(), on_skip)
    return train_detailed(chain(first, rest), settings, on_skip)


TRAINERS: dict[str, Callable[[Iterable[Example], Any, OnSkip], LearnedStyle]] = {
    "auto": _train_either,
    "cartoon": train_cartoon,
    "detailed": train_detailed,
    "classic": train_aligned,
    "markov": train_aligned,
}


def train_style(
    examples: Iterable[Example],
    method: str = DEFAULT_METHOD,
    settings: Mapping[str, object] | None = None,
    on_skip: OnSkip = lambda name, reason: None,
) -> LearnedStyle:
    """`settings` are changes to the method's. `on_skip` hears of each example that cannot be used."""
    chosen = settings_for(method, settings or {})
    return TRAINERS[method](examples, chosen, on_skip)

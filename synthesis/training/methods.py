"""Training a style by one of the methods."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from synthesis.styles.methods import DEFAULT_METHOD, settings_for
from synthesis.styles.protocol import LearnedStyle
from synthesis.training.examples import Example, OnSkip
from synthesis.training.style.aligned import train_aligned
from synthesis.training.style.learning import train_detailed

TRAINERS: dict[str, Callable[[Iterable[Example], Any, OnSkip], LearnedStyle]] = {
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

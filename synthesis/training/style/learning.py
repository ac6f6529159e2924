"""Learning a style from examples."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from synthesis.errors import StyleError
from synthesis.guided.detailed.settings import DetailedSettings
from synthesis.medium.medium import PLAIN, Medium
from synthesis.medium.painting import underpainting
from synthesis.render.marks import Line
from synthesis.shapes.versions import shapes_version
from synthesis.styles.detailed import DetailedStyle
from synthesis.training.examples import Example, OnSkip, study_each
from synthesis.training.style import unpaired
from synthesis.training.style.exemplars import make_exemplar, stand_ins
from synthesis.training.style.fit_bareness import with_bareness
from synthesis.training.style.fit_colours import fit_backdrop, fit_bleed, fit_colours
from synthesis.training.style.fit_habits import fit_habits
from synthesis.training.style.fit_modelling import fit_modelling
from synthesis.training.style.fit_pens import fit_loose_pen, fit_pen
from synthesis.training.style.fit_tones import fit_ceiling, fit_tints, fit_tones
from synthesis.training.style.pairs import DraftPair, Pairing, study_pair
from synthesis.training.style.pressure import evenly_pressed
from synthesis.training.style.selection import Selection, select

ENOUGH = 16  # pairs, for all that is learned besides the palette and the exemplars


def train_detailed(examples: Iterable[Example], settings: DetailedSettings, on_skip: OnSkip) -> DetailedStyle:
    selection = select(study_each(examples, study_pair, on_skip))
    if not selection.pairs:
        raise StyleError("a style needs at least one drawing that can be used")
    return DetailedStyle(learn_medium(selection, settings), shapes_version())


def learn_medium(selection: Selection, settings: DetailedSettings) -> Medium:
    # Drawings with photos teach more, so where there are any, those without only add their textures.
    teachers = [pair for pair in selection.pairs if pair.kind != Pairing.UNPAIRED] or selection.pairs
    kind = max(Pairing, key=[pair.kind for pair in teachers].count)
    few = teachers[:: 1 + (len(teachers) - 1) // ENOUGH]
    medium = replace(
        PLAIN, backdrop=fit_backdrop(few), coarseness=selection.coarseness, names=selection.names, settings=settings
    )
    if kind == Pairing.UNPAIRED:
        medium = unpaired.for_any_sitter(
            replace(medium, pens=np.array([fit_loose_pen(few, line) for line in Line])), few
        )
    else:
        medium = _with_underpainting(replace(medium, palette=fit_colours(selection.colours, kind)), few, kind)
    if medium.palette.is_grey and kind != Pairing.EXACT:
        medium = with_bareness(replace(medium, tones=fit_tints(few)), few)
    medium = replace(medium, habits=fit_habits(selection.pairs))
    pairs = evenly_pressed(selection.pairs) if medium.palette.is_grey and kind != Pairing.EXACT else selection.pairs
    made = [make_exemplar(pair, medium) for pair in pairs]
    exemplars = [exemplar for exemplar, _ in made]
    medium = replace(medium, cuttings={number: each for number, (_, each) in enumerate(made) if each})
    exemplars += stand_ins(exemplars)
    return replace(medium, exemplars=exemplars)


def _with_underpainting(medium: Medium, pairs: list[DraftPair], kind: Pairing) -> Medium:
    """With its modelling or bleed, and its pens."""
    if medium.palette.is_grey and kind != Pairing.EXACT:
        medium = replace(medium, ceiling=fit_ceiling(pairs))
    flats = [underpainting(pair.draft, medium, pair.canvas)[0] for pair in pairs]
    medium = replace(medium, modelling=fit_modelling(pairs, flats, medium.ceiling, kind))
    if not medium.modelling.any():
        medium = replace(medium, bleed=fit_bleed(pairs, medium))
    if kind == Pairing.FREEHAND:
        return replace(medium, pens=np.array([fit_loose_pen(pairs, line) for line in Line]))
    bases = [underpainting(pair.draft, medium, pair.canvas)[0] for pair in pairs]
    medium = replace(medium, pens=np.array([fit_pen(pairs, bases, line) for line in Line]))
    return replace(medium, tones=fit_tones(pairs, bases)) if medium.palette.is_grey else medium

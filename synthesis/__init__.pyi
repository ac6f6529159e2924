from .analysis import Analysis
from .animation import FRAME_MS, animate
from .caricature.catalogue import ARTIST_CREDITS, ARTIST_SUFFIX, artist_names, find_artist
from .caricature.files import load_artist, open_artist, save_artist
from .caricature.pairs import ShapePair
from .caricature.settings import LEAST_PAIRS, ArtistSettings, artist_settings
from .errors import ExampleError, NoFaceError, OptionError, ProfileError, StyleError, SynthesisError
from .imaging.arrays import Array, Image, Points
from .imaging.memory import GIVE_BACK_EVERY, give_back_memory
from .inspection import check_style, explain, expression_names, framed_photo, heads, traits, variants
from .lettering.font import FONT_FILE, settable
from .lettering.lines import wrapped
from .options import Options, Stage
from .pipeline import draw, warm_up
from .scene.choice import People, people
from .shapes.versions import is_current, shapes_version
from .stickers import STICKERS, Sticker, check_stickers, draw_stickers
from .styles.catalogue import (
    STYLE_CREDITS,
    STYLE_SUFFIX,
    UNSTYLED,
    Credit,
    backdrop_names,
    find_style,
    shapes_names,
    style_names,
)
from .styles.files import is_outdated, load_style, open_style, save_style
from .styles.methods import DEFAULT_METHOD, METHODS, Method, settings_for
from .training.artist.learning import train_artist
from .training.examples import Example
from .training.methods import train_style
from .vector.artwork import Artwork, Gradient, Patch
from .vector.groups import named_groups
from .vectorising import check_vector, draw_vector, is_flat

__all__ = [
    "ARTIST_CREDITS",
    "ARTIST_SUFFIX",
    "DEFAULT_METHOD",
    "FONT_FILE",
    "FRAME_MS",
    "GIVE_BACK_EVERY",
    "LEAST_PAIRS",
    "METHODS",
    "STICKERS",
    "STYLE_CREDITS",
    "STYLE_SUFFIX",
    "UNSTYLED",
    "Analysis",
    "Array",
    "ArtistSettings",
    "Artwork",
    "Credit",
    "Example",
    "ExampleError",
    "Gradient",
    "Image",
    "Method",
    "NoFaceError",
    "OptionError",
    "Options",
    "Patch",
    "People",
    "Points",
    "ProfileError",
    "ShapePair",
    "Stage",
    "Sticker",
    "StyleError",
    "SynthesisError",
    "animate",
    "artist_names",
    "artist_settings",
    "backdrop_names",
    "check_stickers",
    "check_style",
    "check_vector",
    "draw",
    "draw_stickers",
    "draw_vector",
    "explain",
    "expression_names",
    "find_artist",
    "find_style",
    "framed_photo",
    "give_back_memory",
    "heads",
    "is_current",
    "is_flat",
    "is_outdated",
    "load_artist",
    "load_style",
    "named_groups",
    "open_artist",
    "open_style",
    "people",
    "save_artist",
    "save_style",
    "settable",
    "settings_for",
    "shapes_names",
    "shapes_version",
    "style_names",
    "train_artist",
    "train_style",
    "traits",
    "variants",
    "warm_up",
    "wrapped",
]

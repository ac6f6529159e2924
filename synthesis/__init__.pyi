from .analysis import Analysis
from .animation import FRAME_MS, animate
from .caricature.catalogue import ARTIST_CREDITS, ARTIST_SUFFIX, artist_names, find_artist
from .caricature.files import load_artist, open_artist, save_artist
from .caricature.pairs import ShapePair
from .caricature.settings import LEAST_PAIRS, ArtistSettings, artist_settings
from .errors import ExampleError, NoFaceError, OptionError, ProfileError, StyleError, SynthesisError
from .imaging.arrays import Array, Image, Points
from .inspection import check_style, explain, framed_photo, heads, traits, variants
from .options import Options, Stage
from .pipeline import draw, warm_up
from .scene.choice import People, people
from .shapes.versions import is_current, shapes_version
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

__all__ = [
    "ARTIST_CREDITS",
    "ARTIST_SUFFIX",
    "DEFAULT_METHOD",
    "FRAME_MS",
    "LEAST_PAIRS",
    "METHODS",
    "STYLE_CREDITS",
    "STYLE_SUFFIX",
    "UNSTYLED",
    "Analysis",
    "Array",
    "ArtistSettings",
    "Credit",
    "Example",
    "ExampleError",
    "Image",
    "Method",
    "NoFaceError",
    "OptionError",
    "Options",
    "People",
    "Points",
    "ProfileError",
    "ShapePair",
    "Stage",
    "StyleError",
    "SynthesisError",
    "animate",
    "artist_names",
    "artist_settings",
    "backdrop_names",
    "check_style",
    "draw",
    "explain",
    "find_artist",
    "find_style",
    "framed_photo",
    "heads",
    "is_current",
    "is_outdated",
    "load_artist",
    "load_style",
    "open_artist",
    "open_style",
    "people",
    "save_artist",
    "save_style",
    "settings_for",
    "shapes_names",
    "shapes_version",
    "style_names",
    "train_artist",
    "train_style",
    "traits",
    "variants",
    "warm_up",
]

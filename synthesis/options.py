"""The options of a drawing, defined once for Python, the command line and the web."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from numbers import Integral, Real
from os import PathLike
from typing import Any, Literal

from synthesis.corrections import ByFace, Corrections, by_face, rgb_of
from synthesis.errors import OptionError

DEFAULT_STYLE = "comic"
DEFAULT_ARTIST = "autotoon"
TRACED = "traced"  # the shapes that follow the photo
MIN_SIZE, DEFAULT_SIZE, MAX_SIZE = 64, 1024, 4096
FRAMES = ("portrait", "bust", "original")
COLOURS = ("own", "style")
BACKGROUNDS = ("style", "photo", "transparent")
# The least and the most of each number that frames by hand.
RANGES = {"zoom": (0.5, 2.5), "move_x": (-0.5, 0.5), "move_y": (-0.5, 0.5), "turn": (-45, 45)}
STRENGTHS = (0, 2)
VARIANTS = (1, 2, 3)
# The default, our blend of predictions, the method of Liang and others (2002), and that paper's two baselines.
BY_TRAITS = "traits"
EXAGGERATIONS = (BY_TRAITS, "blend", "prototype", "scaling", "neighbours")
BODIES = ("standing", "waving", "thumbs-up", "arms-folded", "cup", "trophy", "wheelchair")
EXPRESSIONS = (
    *("smile", "laugh", "wink", "love", "surprise", "sad"),
    *("cry", "angry", "thinking", "cool", "sleepy", "kiss"),
)
TRACED_EXPRESSIONS = ("smile",)  # Any other shapes can show them all.
# What a caricature can push. These move the landmarks of the face.
FACE_TRAITS = (
    *("long-face", "round-face", "square-jaw", "pointed-chin", "strong-chin", "small-chin", "high-cheekbones"),
    *("arched-brows", "big-eyes", "strong-nose", "button-nose", "wide-mouth", "small-mouth"),
)
# These are measured beyond the landmarks, and only some people have them.
OUTER_TRAITS = (
    *("high-forehead", "bald-head", "tall-hair", "big-hair", "big-ears", "bold-brows"),
    *("big-glasses", "big-moustache", "big-beard", "long-neck", "big-bow-tie"),
)
TRAITS = FACE_TRAITS + OUTER_TRAITS
LEVELS = (0, 2)

Steering = tuple[tuple[str, float], ...]


class Stage(StrEnum):
    """What `draw` is doing, in order."""

    FINDING = "finding"
    DRAFTING = "drafting"
    DRAWING = "drawing"


@dataclass(frozen=True)
class Options:
    """Checked when made. `None` leaves the choice to the style or the framing."""

    style: str = DEFAULT_STYLE
    size: int = DEFAULT_SIZE
    frame: str = "portrait"
    colours: str | None = None
    background: str | None = None
    face: int | Literal["all"] | None = None
    # Changes to the automatic framing. The picture moves right and down by shares of the frame, and turns clockwise.
    zoom: float = 1
    move_x: float = 0
    move_y: float = 0
    turn: float = 0
    # A strength of 1 is the artist's own. A variant leans on one of the prototypes that suit the face best.
    caricature: float = 0
    artist: str = DEFAULT_ARTIST
    variant: int | None = None
    exaggeration: str | None = None
    # Each trait's level, where 1 is as the artist would push it. May be given as `{"tall-hair": 2}`.
    traits: Steering = ()
    body: str | None = None  # the pose of a small body under a big head
    expression: str | None = None  # in place of the sitter's own
    shapes: str | None = None  # those of another style, by its name or file; or `traced`
    backdrop: str | None = None  # which of the style's backgrounds, if it has several
    # Corrections to the sitter, or to everyone who is drawn when `face` is not a number.
    skin: str | None = None
    hair: str | None = None
    eyes: str | None = None
    clothes: str | None = None
    without: tuple[str, ...] = ()
    # Each face's own, by its number, which hold over those above. May be given as `{2: {"hair": "#RRGGBB"}}`.
    corrections_by_face: ByFace = ()

    def __post_init__(self) -> None:
        if not isinstance(self.size, Integral) or not MIN_SIZE <= self.size <= MAX_SIZE:
            raise OptionError(f"size must be a whole number from {MIN_SIZE} to {MAX_SIZE}, not {self.size!r}")
        if self.frame not in FRAMES:
            raise OptionError(f"frame must be {', '.join(FRAMES[:-1])} or {FRAMES[-1]}, not {self.frame!r}")
        if self.colours not in (None, *COLOURS):
            raise OptionError(f"colours must be {' or '.join(COLOURS)}, not {self.colours!r}")
        if self.background not in (None, *BACKGROUNDS) and self.background_colour is None:
            raise OptionError(f"background must be {', '.join(BACKGROUNDS)} or #RRGGBB, not {self.background!r}")
        if self.face not in (None, "all") and not (isinstance(self.face, Integral) and int(self.face) >= 1):
            raise OptionError(f"face must be all or a number, counted from 1 on the left, not {self.face!r}")
        for name, (least, most) in (RANGES | {"caricature": STRENGTHS}).items():
            if not isinstance(value := getattr(self, name), Real) or not least <= float(value) <= most:
                raise OptionError(f"{name} must be a number from {least} to {most}, not {value!r}")
        if self.body not in (None, *BODIES):
            raise OptionError(f"body must be one of {', '.join(BODIES)}, not {self.body!r}")
        if self.expression not in (None, *EXPRESSIONS):
            raise OptionError(f"expression must be one of {', '.join(EXPRESSIONS)}, not {self.expression!r}")
        if not isinstance(self.shapes, str | PathLike | None):
            raise OptionError(f"shapes must be a name or a file, not {self.shapes!r}")
        if not isinstance(self.backdrop, str | None):
            raise OptionError(f"backdrop must be a name, not {self.backdrop!r}")
        self._check_caricature()
        object.__setattr__(self, "without", self.corrections.without)
        object.__setattr__(self, "corrections_by_face", by_face(self.corrections_by_face))

    def _check_caricature(self) -> None:
        if not isinstance(self.artist, str | PathLike):
            raise OptionError(f"artist must be a name or a file, not {self.artist!r}")
        if self.exaggeration not in (None, *EXAGGERATIONS):
            raise OptionError(f"exaggeration must be one of {', '.join(EXAGGERATIONS)}, not {self.exaggeration!r}")
        object.__setattr__(self, "traits", _steering(self.traits))
        if self.traits and self.method != BY_TRAITS:
            raise OptionError(f"traits steer only the exaggeration {BY_TRAITS}; leave out the variant or other method")
        if self.variant is None:
            return
        if not isinstance(self.variant, Integral) or self.variant not in VARIANTS:
            raise OptionError(f"variant must be a whole number from 1 to {len(VARIANTS)}, not {self.variant!r}")
        if self.exaggeration in (BY_TRAITS, "scaling", "neighbours"):
            raise OptionError(f"{self.exaggeration} has no variants; they need the exaggeration blend or prototype")

    @property
    def method(self) -> str:
        """The exaggeration that applies. Variants are those of `blend`, unless another is named."""
        return self.exaggeration or ("blend" if self.variant else BY_TRAITS)

    @property
    def pushes_traits(self) -> bool:
        return bool(self.caricature) and self.method == BY_TRAITS

    @property
    def corrections(self) -> Corrections:
        return Corrections(self.skin, self.hair, self.eyes, self.clothes, self.without)

    @property
    def is_framed_by_hand(self) -> bool:
        return (self.zoom, self.move_x, self.move_y, self.turn) != (1, 0, 0, 0)

    @property
    def background_colour(self) -> tuple[int, ...] | None:
        """The background as RGB, when it is a plain colour."""
        return rgb_of(self.background)

    @property
    def effective_background(self) -> str:
        """The background that applies: a portrait gets the style's, the original framing keeps its scene."""
        background = self.background or ("photo" if self.frame == "original" else "style")
        return "photo" if background == "style" and self.style == "photo" else background

    @property
    def is_whole_scene(self) -> bool:
        """Whether the whole photo is drawn, scenery and all."""
        return self.frame == "original" and self.effective_background == "photo"

    @property
    def shows_everyone(self) -> bool:
        """The whole scene shows everyone even when `face` is a number, which then only chooses who is caricatured."""
        return self.face == "all" or self.is_whole_scene or (self.face is None and self.frame == "original")

    def cut_out(self) -> "Options":
        """The same people on a transparent background."""
        face = "all" if self.face is not None and self.shows_everyone else self.face
        return replace(self, background="transparent", face=face)


def _steering(given: Any) -> Steering:
    """From a mapping of a trait to its level, or its pairs, or text such as `tall-hair=2,big-ears=0`."""
    try:
        levels = dict(map(_parsed, re.findall(r"[^,\s][^,]*", given)) if isinstance(given, str) else given)
    except (TypeError, ValueError):
        raise OptionError(f"traits must give each a level, as in tall-hair=2,big-ears=0, not {given!r}") from None
    for name, level in levels.items():
        if name not in TRAITS:
            raise OptionError(f"traits must be some of {', '.join(TRAITS)}, not {name!r}")
        if not isinstance(level, Real) or not LEVELS[0] <= float(level) <= LEVELS[1]:
            raise OptionError(f"the level of traits must be from {LEVELS[0]} to {LEVELS[1]}, not {level!r} for {name}")
    return tuple((name, float(levels[name])) for name in TRAITS if name in levels)


def _parsed(text: str) -> tuple[str, float]:
    name, level = text.split("=")
    return "-".join(name.split()), float(level)

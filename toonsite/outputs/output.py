"""What kind of file is wanted. The web process checks forms with it, so it must not load the engine."""

from dataclasses import dataclass, replace

from synthesis import OptionError, Options, settable

FORMATS = ("png", "jpg", "webp", "svg", "pdf")
SHAPES = ("picture", "avatar", "sticker")
# Upright, in points, of which an inch has 72.
PAPERS = {"a4": (595.276, 841.89), "letter": (612.0, 792.0), "4x6": (288.0, 432.0)}
LONGEST_CAPTION = 200


@dataclass(frozen=True)
class Output:
    """Checked when made. The paper and the caption are a PDF's."""

    format: str = "png"
    shape: str = "picture"
    paper: str = "a4"
    caption: str = ""

    def __post_init__(self) -> None:
        for name, choices in (("format", FORMATS), ("shape", SHAPES), ("paper", tuple(PAPERS))):
            given = getattr(self, name)
            if (chosen := str(given).lower().replace("×", "x").replace("jpeg", "jpg")) not in choices:
                raise OptionError(f"{name} must be {', '.join(choices[:-1])} or {choices[-1]}, not {given!r}")
            object.__setattr__(self, name, chosen)
        object.__setattr__(self, "caption", settable(self.caption, "the caption"))
        if len(self.caption) > LONGEST_CAPTION:
            raise OptionError(f"the caption has {len(self.caption)} characters; the most is {LONGEST_CAPTION}")
        if self.format != "pdf" and (self.caption or self.paper != Output.paper):
            raise OptionError(f"only a PDF has a {'caption' if self.caption else 'paper'}; choose the format pdf")

    @property
    def suffix(self) -> str:
        """With its dot. JPEG has no transparency, which is the point of a sticker, so that comes as PNG."""
        return ".png" if (self.shape, self.format) == ("sticker", "jpg") else f".{self.format}"

    @property
    def is_document(self) -> bool:
        """Whether it is more than pixels, and so can be made only from the photo."""
        return self.format in ("svg", "pdf")


def reshaped(options: Options, shape: str, is_alone: bool) -> Options:
    """The drawing from which a shape is cut. `is_alone` says that the options show one head."""
    if shape == "sticker":
        return options.cut_out()
    # A lone head in a whole photo has too few pixels, so it is drawn closer, against the same background.
    if shape == "avatar" and options.frame == "original" and is_alone and not options.is_framed_by_hand:
        return replace(options, frame="portrait", background=options.background or "photo")
    return options

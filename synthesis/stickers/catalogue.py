"""What is in a pack, and what a user may change. It loads nothing heavy, since the web process reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from synthesis.errors import OptionError
from synthesis.lettering import settable
from synthesis.options import Options

DEFAULT_STYLE = "toon"
SIDE = 512
MARGIN = 16  # that WhatsApp wants clear
EDGE = 8  # white
MOST_LETTERS = 24
# Each sticker has its own size, frame, ground and expression.
IDLE_OPTIONS = ("size", "frame", "background", "backdrop", "zoom", "move_x", "move_y", "turn", "expression")
YELLOW, ORANGE, RED, PINK, VIOLET, BLUE, GREEN = (
    *("#ffd43b", "#ffa23e", "#ff6252", "#ff8fb8"),
    *("#c3a6ff", "#6cc8ff", "#7fdc7a"),
)


@dataclass(frozen=True)
class Recipe:
    title: str
    expression: str
    words: str
    colour: str  # of the words
    gesture: str = ""  # a key of `gestures.GESTURES`
    ornament: str = ""  # of `ornaments.ORNAMENTS`
    loop: str = ""  # of `loops.LOOPS`


STICKERS = {
    "smile": Recipe("Smile", "smile", "", YELLOW, loop="blink"),
    "hello": Recipe("Hello", "smile", "Hi!", YELLOW, "wave", loop="wave"),
    "laugh": Recipe("Laugh", "laugh", "Ha ha!", ORANGE, ornament="bursts", loop="laugh"),
    "love": Recipe("Love", "love", "Love it", PINK, ornament="hearts", loop="heartbeat"),
    "yes": Recipe("Thumbs up", "smile", "OK!", GREEN, "thumb"),
    "wink": Recipe("Wink", "wink", "", YELLOW, "peace", "sparkles"),
    "kiss": Recipe("Kiss", "kiss", "Mwah!", PINK, ornament="blown-hearts"),
    "thanks": Recipe("Thanks", "smile", "Thank you", YELLOW, "palms", "sparkles"),
    "party": Recipe("Party", "laugh", "Yay!", VIOLET, "cheer", "confetti"),
    "surprise": Recipe("Surprise", "surprise", "Wow!", YELLOW, "cheeks", "exclamation"),
    "thinking": Recipe("Thinking", "thinking", "Hmm…", BLUE, "chin", "questions"),
    "cool": Recipe("Cool", "cool", "Cool", BLUE, ornament="sparkles"),
    "sad": Recipe("Sad", "sad", "Sorry", BLUE, ornament="rain"),
    "cry": Recipe("Tears", "cry", "Nooo", BLUE, ornament="drops"),
    "angry": Recipe("Angry", "angry", "Grr!", RED, "fist", "steam"),
    "sleepy": Recipe("Sleepy", "sleepy", "Good night", VIOLET, ornament="snores"),
}


def sticker_options(options: Options) -> Options:
    """Without the choices that change nothing in a pack, so that requests for the same pack are equal."""
    if options.face == "all":
        raise OptionError("a pack shows one person; choose their face by its number")
    return replace(options, **{each.name: each.default for each in fields(Options) if each.name in IDLE_OPTIONS})  # type: ignore[arg-type]


def sticker_words(changes: Mapping[str, str]) -> dict[str, str]:
    """The words of every sticker, by its name. An empty change drops them."""
    words = {name: recipe.words for name, recipe in STICKERS.items()}
    for name, text in changes.items():
        if name not in STICKERS:
            raise OptionError(f"there is no sticker named {name!r}; choose from {', '.join(STICKERS)}")
        words[name] = settable(text, f"the text of the sticker {name}")
        if len(words[name]) > MOST_LETTERS:
            raise OptionError(
                f"the text of the sticker {name} is too long to read; use at most {MOST_LETTERS} characters"
            )
    return words

"""What is in a pack, and what a user may change. It loads nothing heavy, since the web process reads it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from synthesis.errors import OptionError
from synthesis.lettering import settable
from synthesis.options import Options
from synthesis.shapes.expression import NAMED_EXPRESSIONS, SHUT, Expression

DEFAULT_STYLE = "toon"
SIDE = 512
MARGIN = 16  # that WhatsApp wants clear
EDGE = 8  # white
MOST_LETTERS = 24
# Each sticker has its own size, frame, ground, expression and pose.
IDLE_OPTIONS = ("size", "frame", "background", "backdrop", "zoom", "move_x", "move_y", "turn", "expression", "body")
YELLOW, ORANGE, RED, PINK, VIOLET, BLUE, GREEN = (
    *("#ffd43b", "#ffa23e", "#ff6252", "#ff8fb8"),
    *("#c3a6ff", "#6cc8ff", "#7fdc7a"),
)


@dataclass(frozen=True)
class Recipe:
    title: str
    expression: Expression
    words: str
    colour: str  # of the words
    gesture: str = ""  # a key of `gestures.GESTURES`
    ornament: str = ""  # of `ornaments.ORNAMENTS`
    lean: float = 0  # in degrees clockwise
    loop: str = ""  # of `loops.LOOPS`


FACES = NAMED_EXPRESSIONS
GRATEFUL = replace(FACES["smile"], eyes_open=SHUT, mouth_open=0, mouth_wide=0, worry=0.25, blush=0.6)
GREETING = replace(FACES["smile"], mouth_open=0.68, mouth_wide=0.1, eyes_open=(0.2, 0.2), brows_up=(0.7, 0.7))
CONFIDENT = replace(FACES["smile"], smile=0.8, mouth_open=0, smirk=0.45, brows_up=(0, 0.6))
ASLEEP = replace(FACES["smile"], smile=0.3, mouth_open=0, mouth_wide=-0.1, eyes_open=SHUT, blush=0.35)
STICKERS = {
    "smile": Recipe("Smile", FACES["smile"], "", YELLOW, loop="blink"),
    "hello": Recipe("Hello", GREETING, "Hi!", YELLOW, "wave", loop="wave"),
    "laugh": Recipe("Laugh", FACES["laugh"], "Ha ha!", ORANGE, ornament="bursts", lean=-6, loop="laugh"),
    "love": Recipe("Love", FACES["love"], "Love it", PINK, ornament="hearts", loop="heartbeat"),
    "yes": Recipe("Thumbs up", CONFIDENT, "OK!", YELLOW, "thumb"),
    "wink": Recipe("Wink", FACES["wink"], "", YELLOW, "peace", "sparkles"),
    "kiss": Recipe("Kiss", FACES["kiss"], "Mwah!", PINK, ornament="blown-hearts", lean=-8),
    "thanks": Recipe("Thanks", GRATEFUL, "Thanks!", GREEN, "palms", "glints"),
    "party": Recipe("Party", FACES["laugh"], "Yay!", VIOLET, "cheer", "confetti"),
    "surprise": Recipe("Surprise", FACES["surprise"], "Wow!", YELLOW, ornament="exclamation"),
    "thinking": Recipe("Thinking", FACES["thinking"], "Hmm…", BLUE, "chin", "questions", lean=4),
    "cool": Recipe("Cool", FACES["cool"], "Cool", BLUE, ornament="sparkles", lean=5),
    "sad": Recipe("Sad", FACES["sad"], "Oh no", BLUE, ornament="rain", lean=-7),
    "cry": Recipe("Tears", FACES["cry"], "Waah!", BLUE, ornament="drops"),
    "angry": Recipe("Angry", FACES["angry"], "Grr!", RED, ornament="lightning"),
    "sleepy": Recipe("Sleepy", ASLEEP, "Good night", VIOLET, ornament="snores", lean=-9),
}


def sticker_options(options: Options) -> Options:
    """Without the choices that change nothing in a pack, so that requests for the same pack are equal."""
    if options.face == "all":
        raise OptionError("a pack shows one person; choose their face by its number")
    return replace(options, **{name: getattr(Options, name) for name in IDLE_OPTIONS})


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

"""The fields of `Options` and `Output` as the API takes them. Those classes check the values, in their own words."""

import json
from dataclasses import fields
from typing import Annotated, Any, get_type_hints

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model

from synthesis import Options, options
from synthesis.corrections import CORRECTABLE_COLOURS, REMOVABLE
from synthesis.stickers import DEFAULT_STYLE, MOST_LETTERS, STICKERS
from toonsite.api.fields import Fields
from toonsite.outputs.output import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output
from toonsite.photos.formats import FORMAT_NAMES, MAX_MEGABYTES
from toonsite.studio.downloads import POSTER_SIZE, SIZES


def _about(description: str, choices: Any = (), span: tuple[float, float] | None = None) -> dict[str, Any]:
    limits = {"minimum": span[0], "maximum": span[1]} if span else {}
    return {"description": description, **({"enum": list(choices)} if choices else {}), **limits}


ABOUT = {
    "style": _about("A name from GET styles. If the default is not published, the first of them."),
    "size": _about("The longest side, in pixels.", span=(options.MIN_SIZE, options.MAX_SIZE)),
    "frame": _about("Head and shoulders, the same level and centred, or the photo's own framing.", options.FRAMES),
    "colours": _about("The photo's colours or the style's. The style sets the default.", options.COLOURS),
    "background": _about(f"One of {', '.join(options.BACKGROUNDS)}, or a colour as #RRGGBB."),
    "face": _about("A number, counted from 1 on the left, or all. The default in a portrait is the largest."),
    "zoom": _about("Enlarges the picture in its frame.", span=options.RANGES["zoom"]),
    "move_x": _about("Moves it right by a share of the frame.", span=options.RANGES["move_x"]),
    "move_y": _about("Moves it down by a share of the frame.", span=options.RANGES["move_y"]),
    "turn": _about("Turns it clockwise, in degrees.", span=options.RANGES["turn"]),
    "caricature": _about("The strength of the caricature. 1 is as strong as the artist.", span=options.STRENGTHS),
    "artist": _about("A name from GET artists. If the default is not published, the first of them."),
    "variant": _about("Leans on one of the prototypes that suit the face best.", options.VARIANTS),
    "exaggeration": _about("The method of the caricature.", options.EXAGGERATIONS),
    "traits": _about(f"Levels from 0 to 2, as in tall-hair=2,big-ears=0. The traits are {', '.join(options.TRAITS)}."),
    "body": _about("Draws a big head on a small body in this pose.", options.BODIES),
    "expression": _about("Redraws the face. GET styles says which each style can show.", options.EXPRESSIONS),
    "shapes": _about("The name of a style that lends its shapes, or traced."),
    "backdrop": _about("Which of the style's backgrounds, if it has several."),
    **{name: _about(f"The colour of the {name} as #RRGGBB, in place of the guess.") for name in CORRECTABLE_COLOURS},
    "without": _about(f"Leaves out any of {', '.join(REMOVABLE)}, with commas between them."),
    "format": _about("svg needs a flat style. pdf is a page to print.", FORMATS),
    "shape": _about("An avatar is round, and a sticker is cut out with a white edge.", SHAPES),
    "paper": _about("The paper of a PDF.", PAPERS),
    "caption": _about(f"Words under the picture in a PDF, up to {LONGEST_CAPTION} characters."),
}
# Where a form or JSON cannot give the engine's own type.
TYPES = {"traits": str | dict[str, float], "without": str | list[str]}
ALIASES = {"shape": "as"}  # as on the command line


def _fields_of(source: type, *left_out: str) -> dict[str, Any]:
    types = get_type_hints(source) | TYPES
    return {
        each.name: (
            types[each.name],
            Field(
                "" if each.default == () else each.default,
                alias=ALIASES.get(each.name),
                json_schema_extra=ABOUT[each.name],
            ),
        )
        for each in fields(source)
        if each.name not in left_out
    }


# The photo's saved corrections fill the one that is left out.
OPTIONS = _fields_of(Options, "corrections_by_face")
OUTPUT = _fields_of(Output)

_upload = {"type": "string", "format": "binary", "description": f"{FORMAT_NAMES}, up to {MAX_MEGABYTES} MB."}
# `photo_in` reads it, and says what is wrong if it is missing.
PHOTO: dict[str, Any] = {"photo": (Annotated[Any, WithJsonSchema(_upload)], Field(default_factory=lambda: None))}


def _from_json(value: Any) -> Any:
    return json.loads(value) if isinstance(value, str) else value


_words = (
    f"An object from a sticker's name to its words, of up to {MOST_LETTERS} characters; in a form, as JSON."
    f" Empty words drop them. The stickers are {', '.join(STICKERS)}."
)
_size = _about("The longest side, in pixels. The default is the drawing's own.", (*SIZES, POSTER_SIZE))
SIZE: dict[str, Any] = {"size": (int | None, Field(None, json_schema_extra=_size))}
# The engine sets these itself in a pack.
_idle = ("size", "frame", "background", "backdrop", *options.RANGES, "expression", "body")
PACK: dict[str, Any] = _fields_of(Options, "corrections_by_face", *_idle) | {
    "style": (str, Field(DEFAULT_STYLE, json_schema_extra=ABOUT["style"])),
    "words": (Annotated[dict[str, str], BeforeValidator(_from_json)], Field({}, description=_words)),
}

PhotoFields = create_model("PhotoFields", __base__=Fields, **PHOTO)
DrawFields = create_model("DrawFields", __base__=Fields, **PHOTO, **OPTIONS, **OUTPUT)
DrawingFields = create_model("DrawingFields", __base__=Fields, **OPTIONS)
PackFields = create_model("PackFields", __base__=Fields, **PACK)
# A caption can be private, and a proxy may log addresses. So only a POST takes one.
FileFields = create_model("FileFields", __base__=Fields, **_fields_of(Output, "caption"), **SIZE)
CaptionedFileFields = create_model("CaptionedFileFields", __base__=Fields, **OUTPUT, **SIZE)

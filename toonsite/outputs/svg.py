"""Writing an artwork as SVG: paths in named groups, and nothing that runs or is fetched."""

import re
from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from synthesis import Array, Artwork, Gradient, Patch, named_groups

# An editor finds these in every file, though a bald head or a transparent background leaves one empty.
ALWAYS = ("background", "clothes", "face", "eyes", "hair")
LARGEST = 290_000  # bytes
# In the artwork's units. A crowded picture is fitted more loosely until it is small enough.
TOLERANCES = (0.1, 0.16, 0.25, 0.4, 0.55)
LEADING_ZERO = re.compile(r"\b0(?=\.)")


def to_svg(artwork: Artwork, size: int, credit: str = "") -> bytes:
    """`size` is the longest side at which it shows, in pixels."""
    groups = named_groups(artwork.patches)
    groups = {name: [] for name in ALWAYS if name not in groups} | groups
    tolerance = TOLERANCES[0]
    while len(content := _document(artwork, groups, size, credit, tolerance)) >= LARGEST and tolerance < TOLERANCES[-1]:
        # No file shrinks faster than this with the tolerance, so finer ones need not be tried.
        least = tolerance * (len(content) / LARGEST) ** 1.5
        tolerance = next((each for each in TOLERANCES if each > least), TOLERANCES[-1])
    return content


def _document(artwork: Artwork, groups: dict[str, list[Patch]], size: int, credit: str, tolerance: float) -> bytes:
    zoom = size / max(artwork.width, artwork.height)
    svg = Element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=str(round(artwork.width * zoom)),
        height=str(round(artwork.height * zoom)),
        viewBox=f"0 0 {artwork.width:g} {artwork.height:g}",
    )
    svg.set("fill-rule", "evenodd")
    if credit:
        SubElement(svg, "desc").text = credit
    definitions = SubElement(svg, "defs")
    parent = svg
    if artwork.is_round:
        radius = f"{artwork.width / 2:g}"
        SubElement(SubElement(definitions, "clipPath", id="circle"), "circle", cx=radius, cy=radius, r=radius)
        parent = SubElement(svg, "g", {"id": "avatar", "clip-path": "url(#circle)"})
    for name, patches in groups.items():
        group = SubElement(parent, "g", {"id": name, "class": patches[0].part if patches else name})
        for patch in patches:
            if loops := patch.loops(tolerance):
                SubElement(group, "path", _paint(patch, definitions), d="".join(map(_commands, loops)))
    indent(svg, "")
    return bytes(tostring(svg, "utf-8"))


def _paint(patch: Patch, definitions: Element) -> dict[str, str]:
    paint = patch.paint
    attributes = {"fill": _gradient(paint, definitions) if isinstance(paint, Gradient) else _hex(paint)}
    if patch.opacity < 1:
        attributes["fill-opacity"] = f"{patch.opacity:.3g}"
    if patch.softness:
        attributes["filter"] = _blur(patch, definitions)
    return attributes


def _gradient(gradient: Gradient, definitions: Element) -> str:
    name = f"gradient-{len(definitions)}"
    if gradient.is_round:
        tag, place = "radialGradient", _named("cx cy r", [*gradient.start, np.hypot(*(gradient.end - gradient.start))])
    else:
        tag, place = "linearGradient", _named("x1 y1 x2 y2", [*gradient.start, *gradient.end])
    element = SubElement(definitions, tag, place, id=name, gradientUnits="userSpaceOnUse")
    for offset, colour in zip(np.linspace(0, 1, len(gradient.colours)), gradient.colours, strict=True):
        SubElement(element, "stop", {"offset": f"{offset:.3g}", "stop-color": _hex(colour)})
    return f"url(#{name})"


def _blur(patch: Patch, definitions: Element) -> str:
    name, (start, end) = f"blur-{len(definitions)}", np.reshape(patch.shape.bounds, (2, 2))
    spare = 3 * patch.softness + 1
    region = _named("x y width height", [*(start - spare), *(end - start + 2 * spare)])
    element = SubElement(definitions, "filter", region, id=name, filterUnits="userSpaceOnUse")
    element.set("color-interpolation-filters", "sRGB")
    SubElement(element, "feGaussianBlur", stdDeviation=f"{patch.softness:.3g}")
    return f"url(#{name})"


def _commands(loop: Sequence[Array]) -> str:
    """In tenths of a unit. Each step is from the last rounded point, so errors do not add up."""
    start, *pieces = (np.round(10 * piece).astype(int) for piece in loop)
    text, here, last = ["M", _numbers(start)], start[0], ""
    for piece in pieces[:-1] if len(pieces[-1]) == 1 else pieces:
        command, numbers = "l" if len(piece) == 1 else "c", _numbers(piece - here)
        text += [command if command != last else " " * (numbers[0] != "-"), numbers]
        here, last = piece[-1], command
    return "".join(text) + "z"


def _numbers(tenths: Array) -> str:
    text = " ".join(f"{each / 10:g}" for each in tenths.ravel().tolist())
    return LEADING_ZERO.sub("", text).replace(" -", "-")


def _named(names: str, values: Iterable[float]) -> dict[str, str]:
    return {name: f"{value:.1f}" for name, value in zip(names.split(), values, strict=True)}


def _hex(colour: Sequence[int]) -> str:
    return f"#{bytes(colour).hex()}"

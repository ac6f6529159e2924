"""Renders a DiceBear style's components one by one, each in its place, so that they can be stacked and recoloured."""

import functools
import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any
from xml.sax.saxutils import quoteattr

import cv2
import numpy as np
import resvg_py

from scripts.train_cartoons.example import SIDE
from synthesis.imaging.arrays import Array

Element = dict[str, Any]
# The colours that can be changed are skin, hair and cloth. Each is rendered in a channel of its own.
DYES = {"skin": "#f00", "paper": "#f00", "hair": "#0f0", "headContrast": "#0f0", "clothes": "#00f", "clothing": "#00f"}


@dataclass(frozen=True)
class Layer:
    component: str
    variant: str
    fixed: Array  # premultiplied RGBA, with the dyed parts black
    dyed: Array  # how much skin, hair and cloth each pixel shows

    @property
    def solid(self) -> Array:
        return self.fixed[..., 3] > 100


class Components:
    def __init__(self, style: str, box: list[int]) -> None:
        """`box` is the left, top and side of the square of the canvas that is rendered."""
        self._definition = json.loads(files("dicebear_styles").joinpath(f"{style}.json").read_text("utf-8"))
        self._box = " ".join(map(str, [*box, box[-1]]))
        self._layer = functools.cache(self._render)

    def variants(self, component: str) -> list[str]:
        return list(self._definition["components"][component]["variants"])

    def layers(self, chosen: dict[str, str]) -> list[Layer]:
        """From the back to the front. Components with no variant in `chosen` are left out."""
        return list(self._walk("canvas", "", "", chosen))

    def _elements(self, component: str, variant: str) -> list[Element]:
        holder = (
            self._definition["components"][component]["variants"][variant] if variant else self._definition["canvas"]
        )
        return list(holder["elements"])

    def _walk(self, component: str, variant: str, transform: str, chosen: dict[str, str]) -> Iterator[Layer]:
        elements, start = self._elements(component, variant), 0
        for index in [*(n for n, element in enumerate(elements) if element["type"] == "component"), len(elements)]:
            if index > start:
                yield self._layer(component, variant, transform, start, index)
            start = index + 1
            if index < len(elements) and (name := elements[index]["name"]) in chosen:
                inner = f"{transform} {elements[index].get('attributes', {}).get('transform', '')}"
                yield from self._walk(name, chosen[name], inner, chosen)

    def _render(self, component: str, variant: str, transform: str, start: int, end: int) -> Layer:
        def rendered(dyes: dict[str, str]) -> Array:
            body = "".join(_markup(element, dyes) for element in self._elements(component, variant)[start:end])
            placed = f'<g transform="{transform}" fill="none">{body}</g>'
            svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{self._box}">{placed}</svg>'
            png = bytes(resvg_py.svg_to_bytes(svg_string=svg, width=SIDE, height=SIDE, skip_system_fonts=True))
            straight = cv2.cvtColor(
                np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED)), cv2.COLOR_BGRA2RGBA
            )
            return cv2.cvtColor(straight, cv2.COLOR_RGBA2mRGBA)

        fixed = rendered({})
        return Layer(component, variant, fixed, cv2.subtract(rendered(DYES), fixed)[..., :3].copy())


def _markup(element: Element, dyes: dict[str, str]) -> str:
    if element["type"] != "element":
        return ""
    attributes = " ".join(
        f"{name}={quoteattr(dyes.get(value['name'], '#000') if isinstance(value, dict) else str(value))}"
        for name, value in element.get("attributes", {}).items()
    )
    children = "".join(_markup(child, dyes) for child in element.get("children", ()))
    return f"<{element['name']} {attributes}>{children}</{element['name']}>"

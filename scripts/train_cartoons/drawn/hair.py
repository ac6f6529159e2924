"""Hair, hats and beards."""

# ruff: noqa: RUF005  (an array plus an offset is not the joining of two tuples)

import numpy as np

from scripts.train_cartoons.chance import (
    WHITE,
    about,
    any_colour,
    between,
    hair_colour,
    maybe,
    mix,
    noise,
    one_of,
    weighted,
)
from scripts.train_cartoons.drawn.curves import (
    both_halves,
    bow,
    curve,
    mirrored,
    normals,
    oval,
    path,
    ruffled,
    smooth,
    spaced,
    turned,
)
from scripts.train_cartoons.drawn.head import Head
from scripts.train_cartoons.drawn.sheet import Sheet
from synthesis.imaging.arrays import Array, Points
from synthesis.training.cartoon.parsing import Label


class Hair:
    def __init__(self, head: Head) -> None:
        self.head = head
        self.cut = weighted(short=36, long=27, afro=7, tied=12, bald=5, crest=3, sides=2.5, strokes=6, scarf=3.5)
        self.edge = weighted(smooth=9, curly=4, spiky=3 if self.cut == "short" else 0.7, wavy=3, ragged=1)
        self.depth, self.volume = about(0.05, 0.3), about(0.03, 0.5)
        self.texture = weighted(none=9, strands=6, two_tones=2.5, shine=2.5, curls=1.5, hatched=1)
        self.covers_ears = self.cut == "scarf" or (self.cut == "long" and maybe(0.65))

    def draw_back(self, sheet: Sheet) -> None:
        tall, back = self.head.tall, -0.3 * self.head.turn
        if self.cut == "long":
            wide, end = 1 + self.volume, tall * between(0.4, 2)
            foot = wide * between(0.8, 1.35)
            half = path(
                (0, -tall - self.volume),
                (wide * 0.85, -tall - self.volume),
                (wide * 1.05, -0.2 * tall),
                (foot, end),
                (foot * 0.7, end + between(0, 0.2)),
                (0, end),
            )
            self._mass(
                sheet, ruffled(both_halves(smooth(half)), self.edge, self.depth) + (back, 0), one_of([1, 1, 0.75])
            )
        elif self.cut == "afro":
            size = between(1.2, 1.8)
            cloud = oval((back, -tall * between(0.2, 0.55)), size, size * between(0.8, 1.1))
            self._mass(sheet, ruffled(smooth(cloud), one_of(["curly", "curly", "ragged", "smooth"]), self.depth))
        elif self.cut == "tied":
            size, kind = between(0.28, 0.6), weighted(bun=3, buns=2, tails=2, plaits=2)
            rise, length = between(0.2, 0.9), between(1, 2.2)
            for side in (-1,) if kind == "bun" or maybe(0.35) else (-1, 1):
                if kind in ("bun", "buns"):
                    centre = (
                        (back * 3, -tall - size * 0.6) if kind == "bun" else (side * 0.95, -tall * (0.3 + rise * 0.7))
                    )
                    self._mass(sheet, ruffled(oval(centre, size, size * 0.9), self.edge, self.depth / 3))
                elif kind == "tails":
                    tail = curve(
                        (0.7, -0.1),
                        (1.1 + size, -0.4),
                        (1.2 + size, length * 0.5),
                        (1.3, length),
                        (1, length * 0.5),
                        (0.7, 0.2),
                    )
                    self._mass(sheet, (tail - (0, rise * tall)) * (side, 1))
                else:
                    for y in np.arange(0, length, size * 0.6):
                        self._mass(sheet, oval((side * 1.02, y), size * 0.45, size * 0.45))

    def draw_scarf(self, sheet: Sheet) -> None:
        head, cloth = self.head, sheet.hand.paint(any_colour())
        scarf = head.outline * between(1.1, 1.3)
        scarf[:, 1] += between(0.2, 0.7) * (scarf[:, 1] > 0) * np.sqrt(abs(scarf[:, 1]))
        opening = oval((head.turn * 0.4, head.tall * 0.18), between(0.8, 0.95), head.tall * 0.82, power=between(2, 2.6))
        with sheet.inside(255 - (sheet.mask(opening) & sheet.mask(head.outline))):
            sheet.shape(scarf, cloth, Label.HAT)
            sheet.stroke(bow(0.8, 0.35) + (0, head.tall * 0.9), None, 0.8, cloth * 0.6)
        sheet.outline(opening, cloth, Label.HAT)

    def draw_front(self, sheet: Sheet) -> None:
        head, tall = self.head, self.head.tall
        if self.cut == "scarf":
            self.draw_scarf(sheet)
        elif self.cut == "strokes":
            self._draw_strokes(sheet)
        elif self.cut == "crest":
            crest = oval((head.turn * 0.4, -tall), between(0.2, 0.65), between(0.25, 0.55))
            self._mass(sheet, ruffled(crest, self.edge, self.depth))
        elif self.cut == "sides":
            y, wide, high = head.eye_y - between(0.25, 0.45), between(0.1, 0.25), between(0.25, 0.45)
            for side in (-1, 1):
                self._mass(sheet, ruffled(oval((head.edge(side, y), y), wide, high), self.edge, self.depth / 2))
        elif self.cut != "bald":
            self._draw_cap(sheet)

    def _draw_cap(self, sheet: Sheet) -> None:
        head, hand, tall = self.head, sheet.hand, self.head.tall
        end = tall * between(0.3, 1.5) if self.covers_ears else head.eye_y + between(-0.35, 0.25)
        skull = np.roll(head.outline[:-1], 32, axis=0)
        skull = spaced(skull[skull[:, 1] < min(end, 0.15 * tall)], 31)
        height = np.sin(np.linspace(0, np.pi, len(skull)))
        quiff = (
            between(0, 0.5)
            * maybe(0.45)
            * np.exp(-((np.linspace(-1, 1, 31) - between(-0.4, 0.4)) ** 2) / about(0.03, 0.3))
        )
        volume = self.volume * (1 if self.covers_ears else height ** about(0.2, 2)) + quiff * (self.cut == "short")
        outer = skull + normals(skull) * (volume + 0.015)[:, None]
        if self.covers_ears:
            outer = np.vstack(
                [[(outer[0, 0] - between(-0.1, 0.2), end)], outer, [(outer[-1, 0] + between(-0.1, 0.2), end)]]
            )
        outer = ruffled(outer, self.edge, self.depth)
        inset = between(0.03, 0.25)
        left, right = -1 + inset + head.turn * between(0.2, 0.8), 1 - inset * (1 - 2 * head.turn)
        fringe = self._fringe(left, right)
        corner = path((right, min(end, 0.5 * tall)), *fringe[::-1], (left, min(end, 0.5 * tall)))
        if not self.covers_ears:
            corner[[0, -1], 0] = mix(corner[[0, -1], 0], skull[[-1, 0], 0], between(0, 1))
        hairline = smooth(corner, one_of([0, 2, 2]) if len(corner) < 20 else 0)
        if hand.shades and maybe(0.5):
            with sheet.inside(sheet.where(Label.FACE)):
                sheet.line(hairline + (0, 0.05), 0.13, hand.shadow)
        cap = np.vstack([outer, hairline])
        if self.cut == "short" and self.volume < 0.06 and hand.coloured and maybe(0.5):  # shaved
            sheet.fill(cap, mix(hand.skin, hand.hair, between(0.3, 0.7)), Label.HAIR)
        elif self.cut in ("long", "afro") and maybe(0.7):  # one with the hair behind
            self._mass(sheet, cap, outlined=False)
            sheet.outline(hairline, hand.hair, Label.HAIR)
        else:
            self._mass(sheet, cap)

    def _fringe(self, left: float, right: float) -> Points:
        """The hairline, from left to right."""
        head = self.head
        low = head.brow_y + between(-0.2, 0.12)
        high = max(-head.tall * between(0.6, 0.92), -head.tall + 0.08)
        high = min(high, low - 0.05)
        y, parting = between(high, low), between(left + 0.25, right - 0.25)
        kind = weighted(arch=4, straight=3, parted=6, locks=4, peak=2, swept=2, over_eye=0.8)
        if kind == "arch":
            return bow((right - left) / 2, high - low, between(3, 6)) + ((left + right) / 2, low)
        if kind == "straight":
            return path((left, y), (left + 0.1, y), (right - 0.1, y + between(-0.1, 0.1)), (right, y))
        if kind == "parted":
            ends = [
                curve(
                    (x, low + between(-0.1, 0.3)),
                    (mix(x, parting, between(0.3, 0.9)), between(y, low)),
                    (parting, high),
                )
                for x in (left, right)
            ]
            return np.vstack([ends[0], ends[1][::-1]])
        if kind == "peak":
            return path(
                (left, low), (left + 0.1, high), (head.turn, y), (head.turn, y), (right - 0.1, high), (right, low)
            )
        if kind == "locks":
            line = path((right, y + between(-0.15, 0.1)), (parting, y - 0.1), (left, y + between(-0.15, 0.1)))
            return ruffled(line, one_of(["spiky", "spiky", "curly", "wavy"]), between(0.06, 0.2))[::-1]
        drop = head.eye_y + 0.4 if kind == "over_eye" else low
        sweep = curve((left, high), (left + 0.2, high), (parting, between(y, drop)), (right, drop))
        return sweep if maybe(0.5) else sweep[::-1] * (-1, 1) + (left + right, 0)

    def _draw_strokes(self, sheet: Sheet) -> None:
        """A doodler's hair, of single lines or loops."""
        hand, reach = sheet.hand, int(between(3, 15))
        skull = spaced(np.roll(self.head.outline[:-1], reach, axis=0)[: 2 * reach], int(reach * about(0.8, 4)) + 1)
        length, lean, loops = about(0.15, 0.55), noise(2) * 0.4, maybe(0.4)
        colour = hand.hair if hand.coloured else hand.ink
        for root, out in zip(skull, normals(skull), strict=True):
            line = curve(
                root - out * length * between(0, 0.6),
                root + out * length / 2,
                root + (out + lean + 0.2 * noise(2)) * length,
            )
            if loops:
                line = oval(root + noise(2) * 0.07, length * 0.45, length * 0.4, between(0, 0.4), 1.2)
            sheet.line(line, min(hand.pen, 0.07), colour)
            sheet.line(line, min(hand.pen, 0.07), colour, Label.HAIR)

    def _mass(self, sheet: Sheet, shape: Points, tone: float = 1, outlined: bool = True) -> None:
        hand = sheet.hand
        colour = hand.hair * tone if hand.coloured else hand.hair
        sheet.fill(shape, colour, Label.HAIR)
        if self.texture != "none":
            with sheet.inside(sheet.mask(shape)):
                self._draw_texture(sheet, colour, shape)
        if outlined:
            sheet.outline(np.vstack([shape, shape[:1]]), colour, Label.HAIR)

    def _draw_texture(self, sheet: Sheet, colour: Array, shape: Points) -> None:
        hand, tall = sheet.hand, self.head.tall
        if colour.mean() < 60:
            mark = mix(colour, WHITE, between(0.15, 0.4) if hand.coloured else 1)
        else:
            mark = (
                one_of([colour * 0.7, mix(colour, WHITE, 0.35), hand.ink if hand.outline else colour * 0.8])
                if hand.coloured
                else hand.ink
            )
        if self.texture == "strands":
            crown = between(-0.5, 0.5)
            for x in np.linspace(-1.5, 1.5, int(about(4, 22))):
                strand = spaced(curve((crown, -tall * 1.2), (x, -tall * 0.9), (x * 1.1, 0), (x * 1.1, tall * 2)), 24)
                sheet.line(strand[int(between(0, 5)) : int(between(7, 30))], min(hand.pen * 0.6, 0.04), mark)
        elif self.texture == "two_tones":
            patch = oval(noise(2) * 0.7 - (0, tall), between(0.6, 1.4), between(0.5, 1.2))
            sheet.fill(ruffled(patch, self.edge, self.depth), mark if hand.coloured else hand.spot)
        elif self.texture == "shine":
            sheet.line(
                oval((0, 0), 0.95, tall * 0.95, between(0.55, 0.7), between(0.72, 0.95)), between(0.06, 0.3), mark
            )
        elif self.texture == "curls":
            for spot in shape[:: max(1, len(shape) // 14)]:
                sheet.line(
                    turned(oval((0, 0), 0.09, 0.09, 0, 0.65)[::2], between(0, 6))
                    + mix(spot, shape.mean(axis=0), between(0.1, 0.4)),
                    0.025,
                    mark,
                )
        else:
            sheet.hatch(mark, between(0.07, 0.16))


def draw_hat(sheet: Sheet, head: Head) -> None:
    hand, kind = sheet.hand, weighted(beanie=3, cap=3, brimmed=3, turban=1.8, band=2, bow=1.5)
    cloth, trim = hand.paint(one_of([any_colour(), hair_colour()])), hand.paint(any_colour())
    y = min(head.brow_y - between(0.05, 0.3), -0.35 * head.tall)
    wide, high = between(1, 1.2), head.tall + y + between(0.2, 0.6)
    rim = bow(wide, between(-0.2, 0.1)) + (0, y)
    if kind == "band":
        sheet.shape(
            np.vstack([bow(1.05, -0.35) + (0, y), bow(1.02, -0.4)[::-1] + (0, y - between(0.1, 0.25))]),
            cloth,
            Label.HAT,
        )
        return
    if kind == "bow":
        knot = turned(path((0, 0), (0.4, -0.25), (0.4, 0.25), (-0.4, -0.25), (-0.4, 0.25)), between(-0.7, 0.7))
        sheet.shape(knot + (between(-0.8, 0.8), -head.tall * 0.9), cloth, Label.HAT)
        return
    if kind == "beanie" and maybe(0.5):
        sheet.shape(oval((0, y - high - 0.1), 0.22, 0.22), trim, Label.HAT)
    crown = oval((0, y), wide, high, 0.5, 1, between(2, 6) if kind == "brimmed" else between(1.8, 2.6))
    sheet.shape(np.vstack([crown, rim[::-1]]), cloth, Label.HAT)
    if kind == "beanie":
        sheet.shape(np.vstack([rim, rim[::-1] - (0, between(0.2, 0.4))]) * (1.04, 1), one_of([trim, cloth]), Label.HAT)
    elif kind == "cap":
        sheet.shape(
            oval((one_of([head.turn * 2, between(-0.8, 0.8)]), y - 0.05), between(0.8, 1.1), between(0.1, 0.22)),
            trim,
            Label.HAT,
        )
    elif kind == "brimmed":
        sheet.line(rim * (0.93, 1) - (0, 0.25), 0.16, trim)
        sheet.shape(oval((0, y - 0.05), between(1.4, 2), between(0.08, 0.25)), cloth, Label.HAT)
    else:
        sheet.shape(oval((0, y - high * 0.35), wide * 1.15, high * 0.7, 0.42, 1.08), cloth, Label.HAT, closed=False)
        for share in (0.3, 0.55, 0.8):
            sheet.stroke(
                curve(
                    (-wide * 0.9, y - high * share * 0.4), (0, y - high * share * 0.6), (wide * 0.5, y - high * share)
                ),
                None,
                0.8,
                cloth * 0.6,
            )


def draw_beard(sheet: Sheet, head: Head) -> None:
    hand, kind = sheet.hand, weighted(full=6, goatee=2, ring=1.5, stubble=2.5)
    top = head.eye_y + between(0.1, 0.5) * (head.tall - head.eye_y)
    jaw = head.outline[head.outline[:, 1] > top]
    lip = one_of([mix(float(head.nose[1]), head.mouth_y, 0.4), mix(head.mouth_y, head.tall, between(0.3, 0.7))])
    x = head.mouth[0]
    cheeks = curve(
        jaw[-1],
        (jaw[-1, 0] + 0.15, head.mouth_y),
        (x - 0.4, lip),
        (x + 0.35, lip),
        (jaw[0, 0] - 0.12, head.mouth_y),
        jaw[0],
    )
    edge = weighted(smooth=4, curly=2, spiky=1, ragged=1)
    if kind == "stubble":
        shape = np.vstack([jaw, cheeks])
        with sheet.inside(sheet.mask(shape)):
            if hand.coloured and maybe(0.6):
                sheet.fill(shape, mix(hand.skin, hand.hair * 0.6, between(0.15, 0.45)))
                sheet.name(shape, Label.BEARD)
            else:
                for spot in noise(int(about(25, 110)), 2) * (0.55, 0.3) + (x, head.tall * 0.8):
                    sheet.line(path(spot, spot + (0.005, 0.025)), 0.018, hand.ink)
                sheet.name(shape, Label.BEARD, Label.FACE)
    elif kind == "ring":
        wide, upper = between(0.35, 0.6), mix(float(head.nose[1]), head.mouth_y, 0.25)
        centre, high = (x, (upper + head.tall) / 2), (head.tall - upper) / 2 + 0.04
        sheet.shape(ruffled(oval(centre, wide, high, power=3), edge, 0.03), hand.hair, Label.BEARD)
        sheet.fill(oval(head.mouth + (0, 0.04), wide * 0.72, high * 0.45, power=3), hand.skin, Label.FACE)
    elif kind == "goatee":
        patch = oval(
            head.chin - (0, between(-0.05, 0.12)), between(0.12, 0.42), between(0.14, 0.3), power=between(1.4, 3)
        )
        sheet.shape(ruffled(patch, edge, 0.04), hand.hair, Label.BEARD)
    else:
        hang = np.sin(np.linspace(0, np.pi, len(jaw))) ** about(0.5, 4) * about(0.04, 0.8)
        outer = ruffled(jaw * (between(1, 1.08), 1) + hang[:, None] * (0, 1), edge, between(0.03, 0.12))
        sheet.shape(np.vstack([outer, cheeks]), hand.hair, Label.BEARD)
        if lip < head.mouth_y and (maybe(0.5) or hand.hair.mean() < 60):
            sheet.fill(oval(head.mouth, between(0.25, 0.45), between(0.1, 0.2)), hand.skin, Label.FACE)


def draw_moustache(sheet: Sheet, head: Head) -> None:
    wide, thick, droop = between(0.2, 0.6), about(0.06, 0.22), between(-0.12, 0.22)
    half = curve(
        (0, -thick * between(0, 0.5)),
        (wide * 0.35, -thick * 0.9),
        (wide, droop - thick * between(0, 0.8)),
        (wide, droop),
        (wide * 0.5, thick * 0.7),
        (0, thick * between(0, 0.5)),
    )
    centre = mix(head.nose, head.mouth, between(0.5, 0.7))
    hand, kind = sheet.hand, weighted(plain=5, curled=2, brush=2, hairs=1.5)
    if kind == "hairs":
        for root in spaced(bow(wide * 0.7, -0.04), int(between(5, 14))):
            sheet.line(
                path(root, root * 1.15 + (0, 0.1)) + centre - (0, 0.05), min(hand.pen, 0.03), hand.ink, Label.BEARD
            )
        return
    if kind == "brush":
        half = curve((0, -thick * 0.6), (wide * 0.7, -thick * 0.6), (wide * 0.85, thick * 0.6), (0, thick * 0.4))
    sheet.shape(both_halves(half) + centre, hand.hair, Label.BEARD)
    if kind == "curled":
        tip = curve((wide * 0.6, droop * 0.6), (wide * 1.2, droop), (wide * 1.2, droop - 0.16))
        for side in (tip, mirrored(tip)):
            sheet.line(side + centre, thick * 0.4, hand.hair, Label.BEARD)

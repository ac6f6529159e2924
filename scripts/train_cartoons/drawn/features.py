"""Ways of drawing eyes, brows, noses, mouths and glasses."""

# ruff: noqa: RUF005  (an array plus an offset is not the joining of two tuples)

import random

import numpy as np

from scripts.train_cartoons.chance import (
    BLACK,
    WHITE,
    about,
    any_colour,
    between,
    hsv,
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
    oval,
    path,
    ribbon,
    smooth,
    spaced,
    turned,
)
from scripts.train_cartoons.drawn.head import Head
from scripts.train_cartoons.drawn.sheet import Sheet
from synthesis.imaging.arrays import Array, Points
from synthesis.training.cartoon.parsing import Label


def draw_eyes(sheet: Sheet, head: Head) -> None:
    kind = weighted(dot=27, ball=22, almond=25, shut=11, lidded_dot=9, sign=3, ring=3)
    kinds = [kind, kind]
    if maybe(0.08):
        kinds[one_of([0, 1])] = "shut"
    sizes = head.eye_size * np.array([1, (1 - head.turn * between(0, 0.5)) * one_of([1, 1, 1, between(0.75, 1.2)])])
    state = random.getstate()  # so that the two are drawn alike
    for side, centre, size, way in zip((-1, 1), head.eyes, sizes, kinds, strict=True):
        random.setstate(state)
        _draw_eye(sheet, way, centre, size, side)


def _draw_eye(sheet: Sheet, kind: str, centre: Array, size: float, side: int) -> None:
    hand, tilt = sheet.hand, between(-0.3, 0.2) * maybe(0.5)

    def placed(points: Points) -> Points:
        """Outwards is to the right."""
        return np.asarray(turned(points, tilt) * (side, 1) + centre)

    if kind in ("dot", "lidded_dot"):
        wide = max(0.035, size * between(0.3, 0.7))
        high = min(wide * one_of([1, between(1, 1.5), between(0.7, 2.5)]), size * 1.1)
        colour = WHITE if hand.coloured and maybe(0.04) and hand.skin.mean() < 180 else hand.ink
        sheet.fill(placed(oval((0, 0), wide, high, power=one_of([2, 2, 2, 3, 6]))), colour, Label.EYE)
        if wide > 0.06 and maybe(0.4):
            sheet.dot(centre + (wide * 0.3, -high * 0.35), wide * between(0.2, 0.45), WHITE)
        lid = bow(wide * between(1.4, 2.4), -high * between(0, 0.8)) + (wide * between(0, 0.5), -high * 0.45)
        if kind == "lidded_dot" and maybe(0.3):  # a lid that floats above or below
            lid = lid + (0, one_of([-0.03 - high * 0.4, -0.03 - high * 0.4, high * 1.9]))
        if kind == "lidded_dot":
            sheet.stroke(placed(lid), Label.EYE)
    elif kind == "shut":
        sag = size * one_of([between(-0.8, -0.2), between(0.2, 0.7), 0])
        lid = bow(max(size, 0.11), sag, between(2, 4)) - (0, sag / 2)
        sheet.stroke(placed(lid), Label.EYE, between(0.9, 1.5))
    elif kind == "sign" and maybe(0.4):
        heart = both_halves(curve((0, -0.4), (0.5, -1.1), (1.2, -0.3), (0, 1)))
        star = oval((0, 0), 1.1, 1.1, power=0.8)
        sheet.fill(placed(one_of([heart, star]) * size), hand.paint(any_colour(), 1), Label.EYE)
    elif kind == "sign":
        cross, arrow = path((-1, -1), (1, 1), (0, 0), (1, -1), (-1, 1)), path((1, -0.8), (-1, 0), (1, 0.8))
        lid = one_of([cross, arrow, arrow, path((0, -1), (0, 1)), path((-1, 0.5), (0, -0.6), (1, 0.5))]) * size * 0.7
        sheet.line(placed(lid), hand.pen, hand.ink, Label.EYE)
    elif kind == "ring":
        lid = oval((0, 0), size * 0.65, size * between(0.6, 0.9), 0.5, 1.5)
        sheet.fill(placed(lid), hand.paper, Label.EYE)
        sheet.line(placed(lid), min(hand.pen, size / 3), hand.ink, Label.EYE)
    else:
        if kind == "ball":
            wide = size * between(0.7, 1.05)
            top, bottom = size * one_of([1, 1, between(0.1, 1.1)]), size * one_of([1, 1, 1, between(0.3, 1)])
            lid, under = bow(wide, -top, 4), bow(wide, bottom, 4)
        else:
            wide = max(size * 1.1, 0.14)
            top, bottom = wide * between(0.3, 0.9), wide * between(0.1, 0.7)
            lid, under = bow(wide, -top, between(2, 3.5)), bow(wide, bottom, between(2, 3.5))
        lid, under = lid + (0, (top - bottom) / 2), under + (0, (top - bottom) / 2)
        _draw_open_eye(sheet, placed(lid), placed(under), centre, min(wide, (top + bottom) * 0.7))
        if maybe(0.2):
            sheet.stroke(placed(lid[2:-2] - (0, between(0.04, 0.08))), Label.EYE, 0.5)
        if maybe(0.1):
            sheet.stroke(
                placed(under[3:-3] + (0, between(0.05, 0.1))), None, 0.5, mix(hand.skin, hand.ink, between(0.3, 1))
            )
    if kind not in ("sign", "ring") and maybe(0.08 if kind == "dot" else 0.3):
        length = between(0.05, 0.13)
        for root in lid[::-2][: one_of([1, 2, 3, 4])]:
            reach = (root / np.hypot(*root) + (0.3, 0.6 if kind == "shut" else -0.5)) * length
            sheet.stroke(placed(path(root, root + reach)), Label.EYE, 0.7)


def _draw_open_eye(sheet: Sheet, lid: Points, under: Points, centre: Array, size: float) -> None:
    hand, opening = sheet.hand, np.vstack([lid, under[::-1]])
    sheet.fill(opening, hand.paper if maybe(0.9) else hand.skin, Label.EYE)
    iris = size * between(0.25, 0.95)
    gaze = centre + (size - iris * 0.7) * np.array([between(-0.9, 0.9), between(-0.5, 0.4)]) * maybe(0.6)
    with sheet.inside(sheet.mask(opening)):
        sheet.dot(gaze, iris, hand.paint(any_colour() * 0.75, 1) if maybe(0.5) else hand.ink)
        sheet.dot(gaze, iris * between(0.4, 0.7), hand.ink)
        for glint in ((0.35, -0.35), (-0.3, 0.4))[: one_of([0, 1, 1, 2])]:
            sheet.dot(gaze + iris * np.array(glint), iris * between(0.12, 0.35), WHITE)
        if maybe(0.15):
            lowered = lid + (0, np.ptp(opening[:, 1]) * between(0.25, 0.5))
            sheet.shape(np.vstack([lid, lowered[::-1]]), one_of([hand.shadow, hand.paint(any_colour())]), Label.EYE)
    thin = min(1, size * 0.45 / hand.pen)
    if hand.outline and maybe(0.7):
        sheet.line(np.vstack([opening, opening[:1]]), hand.pen * thin * between(0.5, 1.3), hand.ink, Label.EYE)
    if maybe(0.5) or not hand.coloured:
        sheet.stroke(lid, Label.EYE, thin * between(1, 2.2))


def draw_brows(sheet: Sheet, head: Head) -> None:
    hand, kind = sheet.hand, weighted(line=5, wedge=3, bar=2.5, hairs=0.5, blob=0.6)
    colour = one_of([hand.ink, hand.hair, hand.hair * 0.7, hand.skin * 0.6]) if hand.coloured else hand.ink
    half = min(between(0.08, 0.33), head.apart * one_of([0.85, 0.85, 0.85, 1.1]))
    colour = colour if abs(colour - hand.skin).max() > 25 else hand.skin * 0.6
    sag, tilt, thick, out = (
        between(-0.11, 0.02),
        between(-0.45, 0.45) * maybe(0.75),
        about(0.05, 0.19),
        between(-0.02, 0.07),
    )
    for side, eye in zip((-1, 1), head.eyes, strict=True):
        if maybe(0.15):
            tilt = between(-0.45, 0.45)
        line = turned(bow(half, sag), tilt) * (side, 1) + (eye[0] + side * out, head.brow_y - thick * 0.3)
        if kind == "line":
            sheet.stroke(line, Label.BROW, 0.7 + thick * 4, colour)
        elif kind == "bar":
            sheet.line(line, thick * 0.8, colour, Label.BROW)
        elif kind == "hairs":
            for root in line[1::2]:
                sheet.line(path(root + (0, 0.03), root + (side * 0.05, -0.05)), 0.02, colour, Label.BROW)
        else:
            widths = np.linspace(1, 0.15 if sag < -0.04 else 1, len(line)) * thick
            shape = ribbon(line, widths) if kind == "wedge" else oval(line[6], half * 0.6, thick * 0.55)
            if hand.outline and 2.5 * hand.outline < thick:
                sheet.shape(shape, hand.hair, Label.BROW)
            else:
                sheet.fill(shape, colour, Label.BROW)


def draw_nose(sheet: Sheet, head: Head) -> Array:
    """Gives the centre of the mark."""
    hand, room = sheet.hand, head.mouth_y - head.eye_y
    kind = weighted(
        cup=4,
        beak=0.5 + 4 * head.turn,
        hook=5,
        angle=3,
        long=2.5,
        nostrils=1.5,
        wings=2.5,
        blob=3,
        wedge=2.5,
        bulb=2,
        tick=1,
        button=1,
    )
    wide, high = about(0.06, one_of([0.2, 0.2, 0.36])), room * between(0.12, 0.34)
    tone = one_of([hand.skin * between(0.6, 0.88), mix(hand.skin, hsv(0, 0.7, 0.85), between(0.25, 0.7))])
    if maybe(0.1):
        tone = mix(hand.skin, WHITE, between(0.25, 0.6))
    colour = hand.ink if not hand.coloured or maybe(0.8 if hand.outline else 0.25) else tone
    way = one_of([1, 1, 1, -1]) if head.turn else one_of([1, -1])
    bridge = head.eye_y - head.nose[1] - between(-0.05, 0.25)
    wings = both_halves(
        curve((-wide, -wide * 0.6), (-wide * 1.5, 0), (-wide, wide * 0.4), (-wide * 0.5, wide * 0.2), (0, wide * 0.6))
    )
    triangle = path(
        (0, -high * between(1, 1.7)), (wide, high * 0.7), (-wide * one_of([0, 0.3, 1, 1]), high * 0.7), (0, -high)
    )
    points = {
        "cup": bow(wide, min(high, wide) * one_of([1, 1, 0.5, -0.8]), between(2, 4)),
        "hook": curve(
            (-wide * between(0, 0.6), -high * between(0.6, 1.6)),
            (wide * between(0.5, 1.5), -high * between(-0.3, 0.5)),
            (wide, high * 0.7),
            (-wide * 0.5, high * 0.8),
        ),
        "beak": smooth(
            path((-0.1, -high * 1.5), (wide * 2.2, high * between(0, 1)), (wide * 1.5, high), (-0.1, high)),
            one_of([0, 2]),
        ),
        "angle": path((0, -high * 1.3), (wide * between(0.3, 1.4), high * 0.6), (-wide * 0.7, high * between(0.6, 1))),
        "long": smooth(
            path((-0.05, bridge), (0, bridge / 2), (wide * 1.4, high * 0.6), (-wide * 0.6, high * 0.8)), one_of([0, 2])
        ),
        "nostrils": path((-wide * 0.6, 0), (wide * 0.6, 0)),
        "wings": wings,
        "blob": oval((0, 0), wide, one_of([high, min(wide, high) * 0.7]), power=between(1.7, 3.5)),
        "wedge": smooth(triangle, one_of([0, 0, 1, 2])),
        "bulb": oval((wide * head.turn, 0), wide * 1.3, high, *one_of([(-0.3, 0.35), (-0.15, 0.65), (0, 1)])),
        "tick": path((0, -high * 0.6), (between(-0.04, 0.04), high * 0.5)),
        "button": oval((0, 0), wide * 0.45, wide * between(0.25, 0.45)),
    }[kind] * (way, 1) + head.nose
    if kind == "nostrils":
        for point in points:
            sheet.fill(oval(point, 0.015 + wide / 7, 0.025), colour)
        sheet.name(oval(head.nose, wide + 0.02, 0.04), Label.NOSE)
    elif kind == "button" or (kind in ("blob", "wedge") and hand.coloured):
        sheet.fill(points, colour if kind == "button" else tone, Label.NOSE)
    elif kind == "bulb" and hand.outline:
        sheet.shape(points, one_of([hand.skin, hand.paint(tone, 0)]), Label.NOSE, closed=False)
    else:
        sheet.name(points, Label.NOSE, Label.FACE)
        if head.turn > 0.3 or kind == "beak":
            sheet.fill(points, hand.skin)
        sheet.stroke(points, Label.NOSE, between(0.7, 1.1), colour)
        if kind in ("cup", "wings") and maybe(0.2):
            sheet.stroke(
                curve((wide * 0.5, bridge), (wide * 0.4, bridge / 2), (wide * 0.7, -wide * 0.5)) + head.nose,
                Label.NOSE,
                0.7,
                colour,
            )
    return np.asarray((points.min(axis=0) + points.max(axis=0)) / 2)


def draw_mouth(sheet: Sheet, head: Head) -> None:
    hand, kind = sheet.hand, weighted(line=31, open=37, lips=15, round=6, grid=8, squiggle=3)
    half, tilt = about(0.1, 0.75) * (1 - 0.4 * head.turn), between(-0.25, 0.25) * maybe(0.4)
    room = min(head.tall - head.mouth_y, 1.5 * (head.mouth_y - head.nose[1]))
    sag = min(half, room) * one_of([between(0.1, 0.6), between(0.1, 0.6), between(-0.4, 0.2)])
    lips = hand.paint(
        mix(hand.skin * 0.8, hsv(between(-0.08, 0.03), between(0.5, 0.9), between(0.5, 0.95)), between(0.3, 1)), 0.6
    )
    depth = min(room * between(0.4, 1.25), half * 1.6)
    if kind in ("open", "grid") and maybe(0.3):  # as big as the face allows
        half = between(0.45, 0.8) * (1 - 0.4 * head.turn)
        depth = min(head.tall - head.mouth_y, head.mouth_y - head.nose[1] + 0.12) * between(1.2, 1.8)
    if kind in ("line", "squiggle"):
        upper = lower = bow(half, sag, between(2, 3.5))
        if kind == "squiggle":
            upper[:, 1] += 0.05 * abs(np.sin(upper[:, 0] / half * one_of([3.1, 6.3])))
    elif kind == "open":
        upper, lower = bow(half, sag * between(-0.3, 0.5)), bow(half, depth, between(2, 5))
        if maybe(0.15):
            upper, lower = lower * (1, -1), upper * (1, -1)
    elif kind == "lips":
        half = min(half, 0.42)
        thick, sag = half * between(0.2, 0.5), sag * 0.5
        upper, lower = bow(half, sag - thick), bow(half, sag + thick * between(1, 1.6), between(2, 3))
        upper[6, 1] += thick * between(0, 0.6)
    else:
        half = half if kind == "grid" else min(half, 0.25) * 0.8
        power = between(4, 9) if kind == "grid" else 4
        upper, lower = bow(half, -depth * 0.4, power), bow(half, depth * 0.4, power)
    middle = np.vstack([upper, lower])[:, 1]

    def placed(points: Points) -> Points:
        return np.asarray(turned(points - (0, (middle.min() + middle.max()) / 2), tilt) + head.mouth)

    shape = placed(np.vstack([upper, lower[::-1]]))
    if kind == "open" and maybe(0.35):  # a bean, with no corners
        shape = smooth(np.roll(spaced(shape, 10), 2, axis=0) + noise(10, 2) * half * 0.05)
    if kind in ("line", "squiggle"):
        colour = one_of([lips * 0.8, lips, hand.skin * 0.6, WHITE]) if hand.coloured and maybe(0.35) else hand.ink
        sheet.stroke(placed(upper), Label.MOUTH, between(0.8, 1.4), colour)
        if maybe(0.2):
            sheet.stroke(placed(bow(half * 0.3, 0.03) + (0, sag + between(0.08, 0.14))), Label.MOUTH, 0.8, colour)
    elif kind == "lips":
        sheet.shape(shape, lips, Label.MOUTH)
        if maybe(0.35):
            sheet.fill(
                placed(np.vstack([bow(half * 0.8, sag - thick * 0.3), bow(half * 0.8, sag + thick * 0.5)[::-1]])), WHITE
            )
        elif maybe(0.8):
            sheet.stroke(
                placed(bow(half, sag)),
                Label.MOUTH,
                0.6,
                hand.paper if lips is hand.ink else one_of([hand.ink, lips * 0.6]),
            )
    else:
        _draw_open_mouth(sheet, shape, kind == "grid", lips)
    if kind != "round" and maybe(0.15):
        for side in (-1, 1):
            sheet.stroke(placed(turned(bow(0.06, -0.025), side * 0.9) + (side * (half + 0.01), 0)), Label.MOUTH, 0.7)


def _draw_open_mouth(sheet: Sheet, shape: Points, gritted: bool, lips: Array) -> None:
    hand = sheet.hand
    (left, top), (right, bottom) = shape.min(axis=0), shape.max(axis=0)
    middle, half, depth = (left + right) / 2, (right - left) / 2, bottom - top
    all_teeth, ring = gritted or maybe(0.22), np.vstack([shape, shape[:1]])
    if maybe(0.2):
        sheet.line(ring, between(0.08, 0.17), lips, Label.MOUTH)
    dark = one_of([hand.ink, hand.paint(hsv(between(-0.07, 0.02), between(0.5, 0.9), between(0.2, 0.7)), 0.8)])
    sheet.fill(shape, hand.paper if all_teeth else dark, Label.MOUTH)
    tongue = hand.paint(hsv(between(-0.06, 0.02), between(0.3, 0.7), between(0.8, 1)), 0)
    with sheet.inside(sheet.mask(shape)):
        gum = bottom if all_teeth else top + depth * between(0.25, 0.5)
        if not all_teeth and maybe(0.65):
            sheet.fill(
                oval((middle + between(-0.3, 0.3) * half, bottom), half * 0.6, depth * between(0.3, 0.55)), tongue
            )
        if all_teeth or maybe(0.65):
            sheet.fill(oval((middle, top), half * one_of([1.2, 1.2, 0.7, 0.35]), gum - top, power=6), hand.paper)
            if maybe(0.8 if gritted else 0.25):
                grey = hand.ink if hand.outline else WHITE * 0.75
                for x in np.linspace(left, right, one_of([4, 5, 7]))[1:-1]:
                    sheet.line(path((x, top), (x, gum)), hand.pen * 0.45, grey)
                if all_teeth and maybe(0.6):
                    sheet.line(bow(half, depth * 0.1) + (middle, top + depth * 0.42), hand.pen * 0.45, grey)
    sheet.outline(ring, lips, Label.MOUTH)
    if not all_teeth and maybe(0.08):
        sheet.shape(bow(half * 0.45, depth * 0.6 + 0.08, 5) + (middle, top + depth * 0.6), tongue, Label.MOUTH)


def draw_glasses(sheet: Sheet, head: Head) -> None:
    hand = sheet.hand
    colour = one_of([hand.ink, hand.ink, hand.paint(any_colour(), 1), hand.paint(one_of([WHITE, any_colour()]), 1)])
    wide = min(head.apart * between(0.72, 0.95), max(head.eye_size * 1.2, 0.3) + between(0, 0.2))
    high, thick = max(wide * between(0.6, 1.05), head.eye_size * 0.9), about(0.018, 0.11)
    lens, glass = oval((0, 0), wide, high, power=one_of([2, 2, 3, 4, 8])), weighted(clear=6, dark=2, tinted=2)
    lens[:, 0] *= 1 - between(0, 0.2) * maybe(0.4) * lens[:, 1] / high
    tint, share = one_of([WHITE, WHITE, any_colour()]), between(0.2, 0.55)
    shade = one_of([colour, BLACK, hand.paint(any_colour() * 0.4, 1)])
    for side, rim, eye in zip((-1, 1), (mirrored(lens), lens), head.eyes, strict=True):
        if glass == "dark":
            sheet.fill(rim + eye, shade, Label.GLASSES)
            if share > 0.35:
                sheet.line(path((0, -0.5), (-0.4, 0.3)) * high + eye, 0.04, mix(shade, WHITE, share * 1.5))
        elif glass == "tinted":
            under = sheet.mask(rim + eye) > 0
            sheet.picture[under] = mix(sheet.picture[under], tint, share)
        sheet.line(rim + eye, thick, colour, Label.GLASSES)
        temple = head.edge(side, head.eye_y)
        if side * (temple - eye[0]) > wide and share < 0.48:
            sheet.line(path(eye + (side * wide, -high * 0.3), (temple, head.eye_y - 0.1)), thick, colour, Label.GLASSES)
    sheet.line(bow(head.apart - wide, -0.04) + (head.turn, head.eye_y - high * 0.2), thick, colour, Label.GLASSES)

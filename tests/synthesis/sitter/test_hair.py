"""The colours of hair and whiskers, bald crowns and necks, on a real sitter with parts painted in."""

import functools
from dataclasses import replace

import cv2
import numpy as np
import pytest

from synthesis.corrections import Corrections
from synthesis.face.landmarks import CHIN, FOREHEAD, JAW, LOWER_LIP_BOTTOM, NOSE_BASE, NOSE_ROOT, UPPER_LIP_TOP
from synthesis.imaging.colour import to_lab, to_rgb
from synthesis.imaging.fields import blur, disc_mask, noise, polygon_mask, sample
from synthesis.sitter.beard import SOLID, measure_beard
from synthesis.sitter.clothes import UNSEEN, main_garment
from synthesis.sitter.crop import crop_sitter
from synthesis.sitter.description import measure
from synthesis.sitter.hair import measure_hair_flow
from synthesis.sitter.hair_colour import hair_by_daylight
from synthesis.sitter.head import measure_head
from tests.synthesis.sitters import astronaut, her_face

MASKS = ("person", "hair", "skin", "beard", "cover")


@functools.cache
def her():
    return crop_sitter(astronaut(), her_face(), [])


def changed(sitter, where, colour=None, **masks):
    """With a CIELAB colour painted on, and her masks set to these values there."""
    image, stack = sitter.image, sitter.masks.copy()
    if colour is not None:
        image = (image + (to_rgb(np.asarray(colour)) - image) * where[..., None]).astype(np.uint8)
    for name, value in masks.items():
        number = MASKS.index(name)
        stack[number] = stack[number] + (255.0 * value - stack[number]) * where
    return replace(sitter, image=image, masks=stack)


def chroma(colour):
    return np.hypot(*colour[1:])


def mixed(seen, judged_grey=0):
    return hair_by_daylight(np.array(seen), judged_grey)


@pytest.mark.parametrize("seen", [(55, 1, 13), (60, 6, 7), (66, -3, 4)])
def test_white_hair_is_neither_khaki_nor_pink(seen):
    assert mixed(seen, 0.9)[0] > 70
    assert chroma(mixed(seen, 0.9)) < 4


@pytest.mark.parametrize("seen", [(12, 3, -4), (9, 0, -8), (4, 1, 1), (24, 1, 1), (15, 5, 3)])
def test_black_hair_is_neither_grey_nor_mauve(seen):
    assert mixed(seen)[0] < 15
    assert chroma(mixed(seen)) < 2


@pytest.mark.parametrize("seen", [(65, 7, 22), (37, 15, 35), (35, -19, 3), (50, 40, -10), (24, 4, 4), (14, 14, -1)])
def test_fair_brown_red_and_dyed_hair_keep_their_colour(seen):
    assert np.linalg.norm(mixed(seen) - seen) < 8
    assert chroma(mixed(seen)) > 0.8 * chroma(seen)


def test_dark_purple_dye_is_kept_but_the_blue_of_the_sky_is_not():
    assert chroma(mixed((17, 13, -6))) > 12
    assert chroma(mixed((14, 8, -12))) < 3


def test_a_lilac_rinse_is_not_made_grey():
    assert mixed((62, 10, -5), 0.9)[1] > 8


def bearded(colour, skin_shows):
    sitter, points = her(), her().face.points
    lips = polygon_mask(sitter.view.shape, points[UPPER_LIP_TOP + LOWER_LIP_BOTTOM[::-1]])
    where = blur(polygon_mask(lips.shape, points[[*JAW[4:-4], 98, NOSE_BASE, 327]]) * (1 - lips), 1.5)
    whiskers = where * np.clip(1 - skin_shows + 0.25 * noise(where.shape, 1), 0, 1)
    return changed(changed(sitter, whiskers, colour), where, beard=1)


def test_a_grey_beard_is_grey_though_skin_shows_through():
    beard = measure_beard(measure_head(bearded((70, 0, 0), 0.4)))
    assert beard.is_white
    assert chroma(beard.colour) < 3


def test_a_dark_beard_is_dark_and_solid():
    beard = measure_beard(measure_head(bearded((10, 2, 2), 0.2)))
    assert beard.colour[0] < 25
    assert sample(beard.cover, her().face.points[[175]]) > SOLID


@pytest.mark.parametrize(("sureness", "is_found"), [(0.45, False), (1, True)])
def test_a_faint_patch_on_the_lip_is_no_moustache(sureness, is_found):
    lip = disc_mask(her().view.shape, her().face.points[[165, 167, 164, 393, 391]], 10)
    assert bool(measure_beard(measure_head(changed(her(), lip, beard=sureness)))) == is_found


def test_a_corrected_colour_is_that_of_hair_and_beard():
    head = measure(bearded((10, 2, 2), 0.2), Corrections(hair="#b5532a")).head
    for colour in (head.hair_colour, measure_beard(head).colour):
        assert colour == pytest.approx(to_lab(np.array([0xB5, 0x53, 0x2A])))


def test_a_shave_leaves_no_trace():
    head = measure(bearded((10, 2, 2), 0.2), Corrections(without=("beard",))).head
    assert measure_beard(head) is None
    lightness = sample(head.maps.lab, head.points[[164, 175, 169, 394, 202, 422]])[:, 0]
    assert np.abs(lightness - head.seen_skin[0]).max() < 12


def dome(thickness, colour):
    """Her head, bald but for a band of this thickness over the crown and temples."""
    sitter, shape = her(), her().view.shape
    centre = sitter.face.points[[NOSE_ROOT]]
    above = (np.indices(shape)[0] < sitter.face.points[FOREHEAD, 1] + 25).astype(np.float32)
    outer, inner = disc_mask(shape, centre, 125) * above, disc_mask(shape, centre, 125 - thickness) * above
    sitter = changed(sitter, above, person=0, hair=0, skin=0)
    sitter = changed(sitter, outer, colour, person=1, hair=1)
    head = measure_head(changed(sitter, inner, (70, 12, 16), hair=0, skin=1))
    return head, centre - (125 - thickness / 2) * head.axes[1]


@pytest.mark.parametrize(
    ("thickness", "colour", "is_hair"), [(11, (58, 6, 8), False), (11, (10, 1, 1), True), (30, (58, 6, 8), True)]
)
def test_a_bald_crown_has_no_rim_but_a_crop_stays(thickness, colour, is_hair):
    head, crown = dome(thickness, colour)
    assert (sample(head.hair, crown) > 0) == is_hair
    assert (sample(head.skin, crown) > 0) != is_hair


@pytest.mark.parametrize(("headwear", "is_hair"), [(0.1, True), (0.99, False)])
def test_a_scarf_that_the_parser_takes_for_hair_is_not(headwear, is_hair):
    head = measure_head(replace(her(), appearance=replace(her().appearance, headwear=headwear)))
    assert (sample(head.hair, head.points[[FOREHEAD]] - 50 * head.axes[1]) > 0) == is_hair


@pytest.mark.parametrize(("headwear", "is_hair"), [(0.1, True), (0.4, False), (0.99, False)])
def test_hair_on_top_of_a_wrap_is_more_of_the_wrap(headwear, is_hair):
    forehead, shape = her().face.points[FOREHEAD], her().view.shape
    band = polygon_mask(shape, forehead + np.array([(-200, -5), (200, -5), (200, -45), (-200, -45)])) * her().person
    wrapped = changed(her(), band, (55, 40, 55), hair=0, skin=0)
    head = measure_head(replace(wrapped, appearance=replace(her().appearance, headwear=headwear)))
    assert (sample(head.hair, forehead[None] - (0, 62)) > 0) == is_hair


def test_a_doubt_about_headwear_costs_a_bare_head_no_hair():
    head = measure_head(replace(her(), appearance=replace(her().appearance, headwear=0.6)))
    assert sample(head.hair, head.points[[FOREHEAD]] - 50 * head.axes[1]) > 0


def with_neck(colour, **masks):
    chin = her().face.points[CHIN]
    neck = polygon_mask(her().view.shape, chin + np.array([(-60, 2), (60, 2), (75, 100), (-75, 100)]))
    return changed(her(), neck, colour, person=1, hair=0, **masks), chin


def test_a_necklace_is_not_skin():
    sitter, chin = with_neck((66, 12, 17), skin=1)
    beads = chin + np.array([(x, 62 - x * x / 150) for x in range(-72, 73, 12)])
    head = measure_head(changed(sitter, disc_mask(sitter.view.shape, beads, 9), (72, -2, 60)))
    assert sample(head.skin, beads[2:-2]).max() < 0
    assert sample(head.skin, chin + np.array([(0, 25), (0, 88)])).min() > 0


def test_a_vivid_glow_on_one_side_of_the_neck_is_skin():
    sitter, chin = with_neck((66, 12, 17), skin=1)
    glow = chin + np.array([(-50, 62), (-66, 62), (-82, 62), (-40, 70)])
    head = measure_head(changed(sitter, disc_mask(sitter.view.shape, glow, 20), (62, 18, 55)))
    assert head.necklace is None


@pytest.mark.parametrize(("colour", "is_skin"), [((26, 6, 8), True), ((26, 2, -14), False)])
def test_a_neck_in_deep_shade_is_skin_and_a_dark_collar_is_not(colour, is_skin):
    sitter, chin = with_neck(colour, skin=0)
    sitter = changed(
        sitter,
        disc_mask(sitter.view.shape, [chin], 200) * (np.indices(sitter.view.shape)[0] > chin[1] + 40),
        (20, 5, -30),
        skin=0,
    )
    assert (sample(measure_head(sitter).skin, chin + np.array([(0, 20)])) > 0) == is_skin


def test_the_main_garment_is_the_jacket_and_not_the_shirt():
    face, shape = her().face, her().view.shape
    x, y = face.points[CHIN].astype(int)
    lab = np.full((*shape, 3), (25, 5, -25), np.float32) + 4 * noise(shape, 6)[..., None] * (1, 0, 0)
    cv2.rectangle(lab := lab.astype(np.float32), (x - 70, y), (x + 70, shape[0]), (92, 0, 0), -1)
    torso = polygon_mask(shape, np.array([(x - 130, y), (x + 130, y), (x + 130, y + 99), (x - 130, y + 99)])) > 0
    assert main_garment(lab, torso, face, np.array([62, 20, 20])) == pytest.approx((25, 5, -25), abs=3)


def test_unseen_clothes_get_a_quiet_colour():
    below = (np.indices(her().view.shape)[0] > her().face.points[CHIN, 1] - 60).astype(np.float32)
    head = measure_head(changed(her(), below * (1 - her().skin), person=0))
    assert head.clothes_colour == pytest.approx(UNSEEN)


@pytest.mark.parametrize(("judged", "if_combed"), [("coiled", "straight"), ("curly", "wavy"), ("braided", "braided")])
def test_combed_strands_are_never_drawn_as_curls(judged, if_combed):
    hair = disc_mask((200, 200), [(100, 100)], 80)
    combed = np.tile(0.2 * np.sin(np.arange(200, dtype=np.float32)), (200, 1))
    assert measure_hair_flow(combed, hair, judged).texture == if_combed
    assert measure_hair_flow(0.2 * noise((200, 200), 1), hair, judged).texture == judged

"""Cuts, hats and beards, on a real head whose masks are replaced by plain shapes."""

from dataclasses import replace

import numpy as np
import pytest

from synthesis.face.landmarks import CHIN
from synthesis.imaging.polygons import NOTHING, contains, ellipse, rectangle, rings
from synthesis.render.marks import Region
from synthesis.shapes.rigged.beard import draw_beard
from synthesis.shapes.rigged.design import ANIME, CLAY, TOON
from synthesis.shapes.rigged.face import face_shape
from synthesis.shapes.rigged.hair.cut import Style, choose_cut, seen_hair
from synthesis.shapes.rigged.hair.form import build_hair
from synthesis.shapes.rigged.hair.marks import draw_hair
from synthesis.shapes.rigged.hair.outline import AROUND, RADII, edges_of, on_rays
from synthesis.shapes.rigged.hats import build_hat
from synthesis.shapes.rigged.mouth import MIDDLE, rig_mouth
from synthesis.shapes.rigged.whiskers import bare_round_mouth
from synthesis.shapes.sheet import Sheet
from synthesis.sitter.appearance import HAIR_TEXTURES
from synthesis.sitter.beard import Beard
from synthesis.sitter.ears import Ear
from synthesis.sitter.headwear import Cloth
from tests.synthesis.shapes.rigs import changed, described, field_of, rig
from tests.synthesis.sitters import hopper


def oval(width, height, down=-10, across=0):
    return ellipse(np.array([across, down]), width, height)


BARE = oval(37, 55, 10) | rectangle(-25, 0, 25)
SHORT = (oval(48, 62) & rectangle(bottom=0)) - BARE
LONG = (oval(58, 62) | rectangle(-58, -10, 58, 100)) - BARE
CLOSE = (oval(41, 43) & rectangle(bottom=0)) - BARE
HORSESHOE = SHORT & rectangle(top=-28)


def wearing(mask, design=TOON, **looks):
    description = changed(
        described(), headwear=0, **{"lashes": 0, "lipstick": 0, "hair_texture": "straight", "age": 50, **looks}
    )
    return rig(replace(description, head=replace(description.head, hair=field_of(mask), skin=field_of(BARE))), design)


def cut_of(rigged):
    return choose_cut(rigged, seen_hair(rigged, rigged.own_hair, face_shape(rigged)), False, False)


def with_ears(rigged, count):
    ears = [Ear(side, np.zeros((2, 2)), np.zeros((2, 2)), 20) for side in (-1, 1)[:count]]
    return rig(replace(rigged.sitter, features=replace(rigged.features, ears=ears, earrings=[])))


def hair_of(rigged):
    return build_hair(rigged, face_shape(rigged), NOTHING, NOTHING, NOTHING)


@pytest.mark.parametrize(
    ("mask", "looks", "styles"),
    [
        (LONG, {}, {Style.FALLING}),
        (SHORT, {}, {Style.PARTED, Style.RAISED}),
        (SHORT, {"lashes": 0.7, "age": 25}, {Style.TIED}),
        (CLOSE, {"hair_texture": "coiled", "age": 20}, {Style.CROPPED}),
        (CLOSE, {}, {Style.BALDING}),  # In the photo, this mask lies on bare skin.
        (HORSESHOE, {}, {Style.BALDING}),
    ],
)
def test_the_cut_follows_the_sitter_s_hair(mask, looks, styles):
    assert cut_of(with_ears(wearing(mask, **looks), 0)).style in styles


@pytest.mark.parametrize("ears", [0, 2])
def test_long_hair_hides_the_ears_only_if_it_hides_the_sitter_s(ears):
    assert hair_of(with_ears(wearing(LONG), ears)).hides_ears == (not ears)


def test_hair_to_the_collar_behind_the_ears_is_no_bob():
    rigged = with_ears(wearing(LONG & rectangle(bottom=60)), 2)
    assert not cut_of(rigged).is_long and hair_of(rigged).tail.bounds[3] > 50


def test_a_crop_fades_towards_the_ears():
    rigged, sheet = wearing(CLOSE, hair_texture="coiled", age=20), Sheet([], np.asarray, 1, 0.5)
    draw_hair(sheet, rigged, hair_of(rigged))
    base, *veils = (fill for fill in sheet.fills if fill.region is Region.HAIR and not fill.is_lighting)
    assert veils and all(veil.colour[0] < base.colour[0] for veil in veils)
    assert all(veil.area.points[:, 1].max() < base.area.points[:, 1].max() for veil in veils)


def test_a_brim_curls_up_or_droops_as_the_sitter_s_does():
    def ends(down):
        mask = (oval(42, 55, -30) | oval(70, 7, -34)) & rectangle(bottom=-28)
        mask |= oval(14, 8, down, -78) | oval(14, 8, down, 78)
        cloth = Cloth(field_of(mask), np.array([40, 0, 0]), None, has_peak=True)
        edge = np.concatenate(rings(build_hat(rig(), cloth, face_shape(rig())).front))
        return edge[edge[:, 0].argmax(), 1] - edge[np.abs(edge[:, 0] - rig().middle) < 8, 1].max()

    assert ends(-50) < -10 and ends(-16) > 5


def test_a_short_cut_is_given_no_knot_without_plain_make_up():
    assert hair_of(wearing(SHORT, lashes=0.13, age=25)).tail.is_empty
    assert hair_of(wearing(SHORT, lashes=0.7, age=25)).tail.area > 500


def test_long_hair_falls_past_the_chin_in_locks_and_leaves_the_face_and_neck_clear():
    rigged = wearing(LONG)
    hair = hair_of(rigged)
    assert hair.shape.bounds[3] > rigged.points[CHIN, 1] + 15 and hair.behind.area and len(hair.locks) >= 6
    assert not contains(hair.shape, np.vstack([rigged.points[[33, 263, 61, 291]], rigged.points[CHIN] + (0, 15)])).any()


def test_a_lump_in_the_mask_is_not_copied():
    plain, lumpy = (hair_of(wearing(mask)).shape for mask in (SHORT, SHORT | oval(16, 4, -35, 54)))
    assert lumpy.bounds[2] < plain.bounds[2] + 5


def test_each_texture_has_its_own_marks_within_much_the_same_outline():
    hair = {texture: hair_of(wearing(LONG, hair_texture=texture)) for texture in HAIR_TEXTURES}
    straight = hair["straight"].shape
    assert all((each.shape ^ straight).area < 0.4 * straight.area for each in hair.values())
    assert hair["coiled"].shape.length > 1.02 * hair["coiled"].shape.buffer(4).buffer(-4).length
    assert not hair["coiled"].locks

    def bending(name):
        return np.mean([np.abs(np.diff(line, 2, axis=0)).mean() for line in hair[name].lines])

    assert bending("straight") < bending("wavy") < bending("curly")


@pytest.mark.parametrize("seed", range(18))
def test_any_mask_gives_hair_that_stays_near_the_head(seed):
    random, mask = np.random.default_rng(seed), NOTHING
    for _ in range(random.integers(1, 5)):
        mask |= oval(*random.uniform(8, 60, 2), *random.uniform(-55, 55, 2))
    looks = {"hair_texture": HAIR_TEXTURES[seed % 5], "age": random.uniform(4, 90), "lashes": random.random() ** 3}
    rigged = wearing(mask - BARE, (TOON, ANIME, CLAY)[seed % 3], **looks)
    hair = hair_of(rigged)
    draw_hair(Sheet([], np.asarray, 1, 0.5), rigged, hair)
    assert hair.shape.is_valid and rectangle(-130, -130, 130, 140).covers(hair.shape | oval(1, 1))


@pytest.mark.parametrize(
    ("mask", "has_peak", "has_brim", "is_ribbed"),
    [
        (oval(48, 45, -30), True, False, False),
        (oval(48, 45, -30), False, False, True),
        (oval(42, 55, -30) | oval(90, 9, -36), True, True, False),
    ],
)
def test_a_cap_a_knitted_hat_and_a_brimmed_one_are_told_apart(mask, has_peak, has_brim, is_ribbed):
    cloth = Cloth(field_of(mask & rectangle(bottom=-28)), np.array([40, 0, 0]), None, has_peak=has_peak)
    hat = build_hat(rig(), cloth, face_shape(rig()))
    assert (bool(hat.underside.area), len(hat.seams) > 10) == (has_brim, is_ribbed)
    assert hat.front.area > 400 and hat.front.centroid.y > hat.crown.centroid.y


@pytest.mark.parametrize(("thickness", "regions"), [(0.1, set()), (0.55, {Region.SKIN}), (1, {Region.HAIR})])
def test_stubble_is_a_veil_on_the_skin_and_only_a_thick_beard_is_hair(thickness, regions):
    growth = thickness * (field_of(oval(45, 25, 48)) > 0).astype(np.float32)
    rigged = rig(replace(described(), beard=Beard(growth, thickness > 0.8, np.array([20, 3, 4]), growth)))
    sheet = Sheet([], np.asarray, 1, 0.5)
    draw_beard(sheet, rigged, face_shape(rigged), rig_mouth(rigged))
    assert {fill.region for fill in sheet.fills if fill.line is None} == regions


def test_grey_stubble_on_dark_skin_is_grains_and_no_pale_ring_round_the_mouth():
    growth = 0.6 * (field_of(oval(45, 25, 48)) > 0).astype(np.float32)
    rigged = rig(replace(described(), beard=Beard(growth, False, np.array([55, 0, 1]), growth)))
    rigged.skin = np.array([34, 14, 18])
    sheet = Sheet([], np.asarray, 1, 0.5)
    draw_beard(sheet, rigged, face_shape(rigged), rig_mouth(rigged))
    assert sum(fill.opacity * (fill.colour[0] - 34) for fill in sheet.fills if fill.line is None) < 3
    assert any(fill.line is not None and fill.colour[0] > 55 for fill in sheet.fills)


@pytest.mark.parametrize(("bristles", "regions"), [(0.005, set()), (0.04, {Region.HAIR})])
def test_a_grizzled_moustache_is_told_from_a_shadow_by_its_bristles(bristles, regions):
    growth, head = 0.4 * (field_of(oval(22, 9, 24)) > 0).astype(np.float32), described().head
    head = replace(head, maps=replace(head.maps, valleys=np.full_like(head.maps.valleys, bristles)))
    rigged = rig(replace(described(), head=head, beard=Beard(growth, False, np.array([30, 3, 4]), growth)))
    sheet = Sheet([], np.asarray, 1, 0.5)
    draw_beard(sheet, rigged, face_shape(rigged), rig_mouth(rigged))
    assert {fill.region for fill in sheet.fills if fill.line is None} == regions


def test_a_beard_leaves_no_even_rim_of_skin_round_the_lips():
    mouth = rig_mouth(rig(described(hopper)))
    assert list(contains(bare_round_mouth(mouth), mouth.bottom[[7, MIDDLE, -8]] + (0, 2.5))) == [True, False, True]


def test_the_rays_enter_and_leave_hair_where_its_points_do():
    hair = (ellipse(np.array([3, 0]), 55, 70) - ellipse(np.array([0, 9]), 36, 48)) | ellipse(np.array([80, 30]), 9)
    inside = contains(hair, on_rays(2, AROUND[:, None], RADII))
    expected = [(RADII[ray].min() - 0.75, RADII[ray].max() + 0.75) if ray.any() else (0, 0) for ray in inside]
    assert np.transpose(edges_of(hair, 2)) == pytest.approx(np.array(expected))

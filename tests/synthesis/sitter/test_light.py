import io
from dataclasses import replace

import numpy as np
import pytest

from synthesis import Analysis, Options
from synthesis.face.parsing import look_at
from synthesis.face.parsing.judging import judge
from synthesis.imaging.colour import from_linear, to_lab, to_linear
from synthesis.imaging.fields import blur, disc_mask
from synthesis.scene.group import find_group
from synthesis.sitter.crop import crop_sitter
from synthesis.sitter.light import Light, measure_light, shared_light
from synthesis.sitter.skin import natural_skin
from tests.synthesis.sitters import astronaut, her_face, hopper, recoloured

pytestmark = pytest.mark.slow

NEUTRAL = Light(1, np.ones(3), 0, np.ones(3), monochrome=False)
GREYS = np.arange(256, dtype=np.uint8)[None, :, None].repeat(3, axis=2)


def relit(photo, gain):
    return from_linear(to_linear(photo) * gain).round().astype(np.uint8)


def her(photo):
    return crop_sitter(photo, her_face(), [])


def head_in_shade():
    return 1 - 0.65 * blur(disc_mask(astronaut().shape, [her_face().centre], 0.85 * her_face().size), 12)[..., None]


@pytest.mark.parametrize("light", [lambda: 0.3, head_in_shade, lambda: (0.8, 0.55, 0.3)], ids=["dim", "shade", "lamp"])
def test_pale_skin_stays_pale_in_poor_light(light):
    assert her(relit(astronaut(), light())).appearance.skin[0] > 63


@pytest.mark.parametrize("light", [0.6, 0.5])
def test_mild_shade_is_not_taken_for_a_tan(light):
    assert her(relit(astronaut(), light)).appearance.skin[0] > 71


@pytest.mark.parametrize(("judged", "least", "most"), [(68, 77, 84), (50, 0, 66)])
def test_bright_light_is_undone_fully_only_for_darker_skin(monkeypatch, judged, least, most):
    def doubting(cues):
        judgement = judge(cues)
        return replace(judgement, skin=np.array([judged, 14, 18]), doubts=np.ones(2))

    monkeypatch.setattr("synthesis.sitter.crop.judge", doubting)
    assert least < crop_sitter(recoloured("skin", (84, 10, 14)), her_face(), []).appearance.skin[0] < most


def test_dark_skin_stays_dark_in_poor_light():
    assert her(relit(recoloured("skin", (32, 13, 16)), 0.3)).appearance.skin[0] < 48


def test_a_well_lit_photo_is_left_as_it_is():
    sitter = her(astronaut())
    assert np.abs(sitter.image.astype(int) - sitter.view.take(astronaut())).mean() < 4


def test_hair_follows_the_skin_out_of_poor_light():
    by_day, photo = her(astronaut()), relit(astronaut(), (0.4, 0.27, 0.15))
    wanted, seen, corrected = (
        to_lab(image[by_day.hair > 0.9].mean(axis=0))
        for image in (by_day.image, by_day.view.take(photo), her(photo).image)
    )
    assert np.linalg.norm(corrected - wanted) < 0.5 * np.linalg.norm(seen - wanted)


def test_bright_eyes_show_that_there_was_no_shade():
    photo = recoloured("skin", (32, 13, 16))
    cues = replace(look_at(photo, her_face()).cues, eye_white=np.float32(220))
    mistaken = replace(judge(cues), skin=np.array([70, 12, 14]), doubts=np.ones(2))
    assert measure_light(photo, cues, mistaken)[0].exposure == 1
    assert measure_light(photo, replace(cues, eye_white=np.float32(70)), mistaken)[0].exposure > 4


def test_more_exposure_keeps_black_and_white_and_every_step_between():
    levels = replace(NEUTRAL, exposure=4, black=float(to_linear(20))).corrected(GREYS)[0, :, 0].astype(int)
    assert levels[20] < 31
    assert levels[80] > 125
    assert levels[230] < levels[255] == 255
    assert (np.diff(levels) >= 0).all()


def test_pink_skin_stays_pink_and_olive_olive():
    pink, olive = (natural_skin(np.array(lab)) for lab in ((65, 25, 19), (65, 11, 21)))
    assert pink[1] > pink[2]
    assert olive[2] > 1.7 * olive[1]


def test_a_group_shares_one_exposure_but_for_someone_in_deep_shade():
    lights = shared_light([replace(NEUTRAL, exposure=exposure) for exposure in (1.2, 1.5, 1.8, 2.5, 9)], [100] * 5)
    assert [light.exposure for light in lights] == pytest.approx([1.8, 1.8, 1.8, 1.8, 9])


def test_small_faces_in_the_background_do_not_lighten_a_well_lit_sitter():
    behind = replace(NEUTRAL, exposure=1.9, balance=np.array([0.7, 1, 1.4]))
    sitter, *_ = shared_light([NEUTRAL, behind, behind, behind], [400, 40, 30, 30])
    assert sitter.exposure == pytest.approx(1, abs=0.02)
    assert sitter.balance == pytest.approx(1, abs=0.02)


def test_the_darker_of_two_people_in_one_dim_room_stays_the_darker():
    photo = relit(np.hstack([astronaut(), recoloured("skin", (50, 14, 18))]), 0.35)
    group = find_group(Analysis(photo), Options(frame="original"))
    paler, darker = sorted(group.sitters, key=lambda sitter: sitter.view.box[0])
    assert paler.appearance.skin[0] > darker.appearance.skin[0] + 15
    assert np.array_equal(paler.light.balance, darker.light.balance)


def test_the_two_portraits_are_told_apart():
    collins, admiral = (
        find_group(Analysis(photo), Options()).sitters[0].appearance for photo in (astronaut(), hopper())
    )
    assert 25 < collins.age < 55 < admiral.age
    assert collins.headwear < 0.3 < 0.6 < admiral.headwear
    assert collins.hair_texture in ("straight", "wavy")


@pytest.mark.parametrize("light", [1, (0.5, 0.35, 0.2)])
def test_grey_hair_is_told_from_fair_hair(light):
    fair, grey = (her(relit(photo, light)).appearance for photo in (astronaut(), recoloured("hair", (72, 0, 2))))
    assert grey.grey_hair > fair.grey_hair + 0.25


def test_an_analysis_from_before_appearances_were_kept_is_brought_up_to_date():
    analysis = Analysis(astronaut())
    wanted = find_group(analysis, Options()).sitters[0]
    found, file = dict(np.load(io.BytesIO(analysis.to_bytes()))), io.BytesIO()
    key = next(key for key in found if key.endswith("looks"))
    del found[key]
    np.savez(file, **found, **{key.replace("looks", "light"): np.array([9, 9, 9, 0])})

    older = Analysis(astronaut(), file.getvalue())
    assert np.array_equal(find_group(older, Options()).sitters[0].image, wanted.image)
    assert older.finding_count > analysis.finding_count  # so that the site saves it again
    assert find_group(Analysis(astronaut(), older.to_bytes()), Options()).sitters[0].appearance == wanted.appearance

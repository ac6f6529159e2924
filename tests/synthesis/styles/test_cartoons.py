import json
from dataclasses import replace

import numpy as np
import pytest

import synthesis
from synthesis.face.detection import find_faces, find_largest_face
from synthesis.face.landmarks import CHEEKS, EYES
from synthesis.imaging.colour import to_lab
from synthesis.imaging.fields import disc_mask, grown
from synthesis.pipeline import scene_of
from synthesis.shapes.catalogue import SHAPES
from synthesis.shapes.constructed.scenery import draw_scenery, shows_bodies
from synthesis.styles.rigged import RIGGED_STYLES
from tests.synthesis.sitters import astronaut, colour_at, difference, hopper, recoloured, two_people

CARTOONS = ["toon", "anime", "clay"]


@pytest.fixture(scope="module")
def her():
    return synthesis.Analysis(astronaut())


def cheeks(drawing):
    face = find_largest_face(np.ascontiguousarray(drawing[..., :3]))
    return colour_at(drawing, face.points[CHEEKS[2::3]], 0.025 * face.size)


def eye_height(drawing):
    face = find_largest_face(drawing)
    return np.mean([np.ptp(face.points[eye.outline, 1]) for eye in EYES]) / face.size


def test_the_quick_lists_of_names_are_the_styles_own():
    assert synthesis.shapes_names() == [*SHAPES, *synthesis.STYLE_CREDITS]
    for name, style in RIGGED_STYLES.items():
        assert synthesis.backdrop_names(name) == list(style.backdrops)


@pytest.mark.parametrize("style", CARTOONS)
def test_a_starter_s_file_names_today_s_look(style):
    header = json.loads(str(np.load(synthesis.find_style(style))["header"]))
    assert header["look"] == synthesis.shapes_version(style), "run: python -m scripts.starter_styles"


@pytest.mark.parametrize("style", CARTOONS)
def test_a_cartoon_keeps_dark_skin_dark_and_pale_skin_pale(her, style):
    for photo in (her, synthesis.Analysis(recoloured("skin", (36, 13, 18)))):
        assert cheeks(synthesis.draw(photo, style, 400))[0] == pytest.approx(
            cheeks(synthesis.draw(photo, "draft", 400))[0], abs=8
        )


@pytest.mark.parametrize("style", CARTOONS)
@pytest.mark.parametrize("framing", [{}, {"zoom": 0.5}, {"frame": "bust"}, {"turn": 20, "move_y": -0.1}])
def test_the_bust_is_whole(her, style, framing):
    opacity = synthesis.draw(her, style, 128, background="transparent", **framing)[..., 3]
    assert (opacity[-1] == 255).sum() > 25
    assert not opacity[0].any() or "move_y" in framing


@pytest.mark.parametrize("style", CARTOONS)
def test_a_cut_out_is_the_same_figure_with_clean_edges(her, style):
    cut_out = synthesis.draw(her, style, 256, background="transparent")
    share = cut_out[..., 3:] / 255
    on_green = share * cut_out[..., :3] + (1 - share) * (0, 255, 0)
    assert np.abs(on_green - synthesis.draw(her, style, 256, background="#00ff00")).max() < 4
    solid = cut_out[..., 3] == 255
    assert difference(cut_out[solid][:, :3], synthesis.draw(her, style, 256)[solid]) < 0.5


@pytest.mark.parametrize("style", CARTOONS)
def test_each_backdrop_differs_and_the_first_is_the_default(her, style):
    pictures = [synthesis.draw(her, style, 64, backdrop=name) for name in synthesis.backdrop_names(style)]
    assert np.array_equal(pictures[0], synthesis.draw(her, style, 64))
    assert all(difference(picture, pictures[0]) > 8 for picture in pictures[1:])


@pytest.mark.parametrize("style", CARTOONS)
def test_corrections_and_caricature_apply(her, style):
    def count(picture, colour):
        return (np.linalg.norm((to_lab(picture) - to_lab(np.array(colour))) * (0.4, 1, 1), axis=2) < 22).sum()

    own = synthesis.draw(her, style, 400, background="#ffffff")
    for name, least in (("hair", 4000), ("clothes", 4000), ("eyes", 25)):
        corrected = synthesis.draw(her, style, 400, background="#ffffff", **{name: "#2f9e44"})
        assert count(corrected, (47, 158, 68)) > count(own, (47, 158, 68)) + least, name
    assert cheeks(synthesis.draw(her, style, 400, skin="#604134"))[0] < 42
    assert difference(synthesis.draw(her, style, 400, background="#ffffff", caricature=1.5), own) > 2


def test_glasses_are_drawn_until_they_are_left_out():
    analysis = synthesis.Analysis(hopper())
    worn, bare = (synthesis.draw(analysis, "toon", 400, without=without) for without in ((), "glasses"))
    face = find_largest_face(bare)
    rows = np.nonzero(np.abs(worn.astype(int) - bare).max(axis=2) > 50)[0]
    assert len(rows) > 300 and abs(np.median(rows) - face.points[EYES[0].iris_centre, 1]) < 0.1 * face.size


@pytest.mark.parametrize("frame", ["portrait", "original"])
def test_everyone_in_a_group_is_redrawn(frame):
    analysis = synthesis.Analysis(two_people())
    drawn, traced = (synthesis.draw(analysis, style, 900, frame=frame, face="all") for style in ("toon", "draft"))
    assert len(find_faces(drawn)) == 2
    for face in find_faces(traced):
        x, y = face.points[EYES[0].iris_centre].astype(int)
        round_eye = np.s_[
            y - int(0.1 * face.size) : y + int(0.1 * face.size), x - int(0.15 * face.size) : x + int(0.15 * face.size)
        ]
        assert (drawn[round_eye].min(axis=2) > 215).sum() > 1.5 * (traced[round_eye].min(axis=2) > 215).sum() + 5


def test_clay_has_no_outlines_and_is_lit_from_the_left(her):
    options = {"shapes": "clay", "background": "transparent", "clothes": "#c0c0c0"}
    # The lightness across the chest, from edge to edge.
    rows = (synthesis.draw(her, style, 400, **options)[-3] for style in ("clay", "toon"))
    clay, flat = (to_lab(row[row[:, 3] > 200, :3])[:, 0] for row in rows)
    assert clay[: len(clay) // 4].mean() > clay[-len(clay) // 4 :].mean() + 2
    assert clay[:4].min() > flat[:4].min() + 15


@pytest.mark.parametrize("style", ["watercolour", "pencil", "clay"])
def test_any_medium_takes_any_shapes(her, style):
    traced, toon = (synthesis.draw(her, style, 400, shapes=shapes) for shapes in ("traced", "toon"))
    assert eye_height(toon) > 1.25 * eye_height(traced)
    assert difference(toon[:20, :20], traced[:20, :20]) < 12


def test_shapes_can_be_taken_from_a_style_s_name_or_file(her):
    def drawn(shapes):
        return synthesis.draw(her, "toon", 64, shapes=shapes)

    assert np.array_equal(drawn(str(synthesis.find_style("anime"))), drawn("anime"))
    assert np.array_equal(drawn("ink"), drawn("traced"))
    assert not np.array_equal(drawn("anime"), drawn(None))


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"style": "photo", "shapes": "toon"}, "takes no shapes"),
        ({"shapes": "photo"}, "has no shapes; choose traced, toon"),
        ({"shapes": "tone"}, "there is no style 'tone'"),
        ({"style": "toon", "backdrop": "sky"}, "choose lagoon"),
        ({"backdrop": "sky"}, "it has only its own"),
    ],
)
def test_a_choice_that_cannot_be_had_is_named(her, choices, message):
    with pytest.raises(synthesis.SynthesisError, match=message):
        synthesis.draw(her, **choices)


def test_a_portrait_that_happens_to_be_the_photo_s_size_still_gets_a_built_body(her):
    scene = scene_of(her, synthesis.Options())
    assert not shows_bodies(replace(scene, unwarped=np.zeros((*scene.viewport.level.shape, 3), np.uint8)))
    assert shows_bodies(scene_of(her, synthesis.Options(frame="original", background="transparent")))


def test_no_backdrop_shows_round_a_head_that_stands_in_front_of_someone(her):
    scene = scene_of(her, synthesis.Options(frame="original", background="transparent"))
    head = disc_mask(scene.view.shape, [np.array(scene.view.shape[::-1]) / 2], 60)
    in_crowd, alone = (draw_scenery(replace(scene, figure=figure), head)[1] for figure in (np.ones_like(head), head))
    rim = (head > 0) & (grown(head, -10) == 0)
    assert (in_crowd[rim] > 0).all() and not (alone > 0).any()

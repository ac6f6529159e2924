"""A style that was learned from a program-drawn pen sketch makes that sketch's marks on another sitter."""

import json

import cv2
import numpy as np
import pytest

import synthesis
from benchmarks.unguided import draw_with, unguided
from synthesis.face import landmarks as at
from synthesis.face.detection import find_largest_face
from synthesis.imaging.fields import blur, disc_mask, polygon_mask, sample
from synthesis.imaging.view import View
from synthesis.pipeline import draft_of
from synthesis.render.features import Feature, lifelike_faces
from synthesis.render.marks import Line, Region
from synthesis.render.pens import for_pens
from synthesis.render.rasterising import area_coverage, line_coverage, paint_fills
from synthesis.styles.files import load_style, save_style
from tests.synthesis.sitters import astronaut, difference, her_face, hopper, recoloured, two_people
from tests.synthesis.styles.test_files import rewritten
from tests.synthesis.training.style.drawings import freehand

pytestmark = pytest.mark.slow

OWN_FRAME = {"frame": "original", "background": "style"}
VIEW = View.whole(astronaut())


def hair_of(draft, view):
    hair = paint_fills(draft.layers, view, lambda fills: np.array([[255 * (f.region == Region.HAIR)] for f in fills]))
    return np.minimum(hair[..., 0], area_coverage(draft.figure, draft.view, view)) > 127


@pytest.fixture(scope="module")
def style(tmp_path_factory):
    """Bare skin, black lines, hair in bold strokes, and a ring on the nose."""
    draft = draft_of(synthesis.Analysis(astronaut()), synthesis.Options(**OWN_FRAME))
    plain = synthesis.draw(astronaut(), "draft", 768, **OWN_FRAME)[..., 1]
    sketch = np.where(plain > 110, 250, plain // 2).astype(np.uint8)
    hair, (y, x) = hair_of(draft, VIEW), np.indices(VIEW.shape)
    rings = np.hypot(*(np.array([x, y]) - her_face().centre[:, None, None]))
    sketch[hair] = np.where(rings % 10 < 5, 15, 235)[hair]
    for kind in (Line.FEATURE, Line.OUTLINE):
        sketch = np.minimum(sketch, 255 - line_coverage(draft.layers, kind, VIEW, 1.5))
    cv2.circle(sketch, her_face().points[at.NOSE_TIP].round().astype(int).tolist(), 11, 0, 3)
    # So bold a sketch only just passes for its photo, so it is approved as a curator would approve it.
    drawing = cv2.cvtColor(freehand(sketch, 5), cv2.COLOR_GRAY2RGB)
    example = synthesis.Example("her", drawing, astronaut(), approved=True)
    save_style(synthesis.train_style([example], "detailed"), path := tmp_path_factory.mktemp("pen") / "style")
    return path


@pytest.fixture(scope="module")
def sitter():
    """Another face with the same hair, as far as a style can tell."""
    return synthesis.Analysis(np.ascontiguousarray(astronaut()[:, ::-1]))


@pytest.fixture(scope="module")
def drawn(style, sitter):
    """The drawing in grey, its draft, and the view of both."""
    draft = draft_of(sitter, synthesis.Options())
    return synthesis.draw(sitter, str(style))[..., 1], draft, draft.frame.with_longest_side(1024)


def test_hair_is_the_artists_strokes_and_not_a_grey_fill(drawn):
    drawing, draft, view = drawn
    hair = drawing[cv2.erode(hair_of(draft, view).view(np.uint8), np.ones((21, 21))) > 0]
    assert (hair < 70).mean() > 0.25
    assert (hair > 180).mean() > 0.25


def test_the_skin_is_bare_and_the_jaw_is_a_firm_line(drawn):
    drawing, draft, view = drawn
    points = draft.faces[0].moved(view.matrix).points
    assert np.median(drawing[disc_mask(drawing.shape, points[[*at.CHEEKS, 151]], 14) > 0]) > 235
    assert np.median(sample(cv2.erode(drawing, np.ones((25, 25))), points[at.JAW[3:-3]])) < 70


def test_darker_skin_is_hatched_and_not_greyed(style):
    cheeks = disc_mask(VIEW.shape, her_face().points[list(at.CHEEKS)], 16) > 0
    pale, dark = (
        synthesis.draw(photo, str(style), 768, **OWN_FRAME)[cheeks, 1]
        for photo in (astronaut(), recoloured("skin", (34, 14, 18)))
    )
    assert dark.mean() < pale.mean() - 15
    assert dark.std() > pale.std() + 10
    assert np.percentile(dark, 80) > 200


def test_the_drawing_changes_plainly_without_guided_synthesis(style, sitter, drawn):
    drawing, draft, view = drawn
    plain = draw_with(unguided(load_style(style)), sitter, 1024)[..., 1]
    figure = area_coverage(draft.figure, draft.view, view) > 127
    assert difference(plain[figure], drawing[figure]) > 15


def ring_round_nose(drawing, face):
    turns = np.linspace(0, 2 * np.pi, 24)
    ring = face.points[at.NOSE_TIP] + 11 / her_face().size * face.size * np.column_stack([np.cos(turns), np.sin(turns)])
    return (sample(cv2.erode(drawing, np.ones((9, 9))), ring) < 110).mean()


def test_the_artists_way_with_a_nose_is_bent_to_the_sitter(drawn):
    drawing, draft, view = drawn
    assert ring_round_nose(drawing, draft.faces[0].moved(view.matrix)) > 0.8


def test_cartoon_shapes_keep_their_own_features(style, sitter):
    assert not lifelike_faces(for_pens(draft_of(sitter, synthesis.Options(shapes="toon"))))
    ours, cartoon = (synthesis.draw(sitter, each, shapes="toon")[..., 1] for each in (str(style), "toon"))
    face = find_largest_face(synthesis.draw(sitter, "toon"))
    middle = polygon_mask(ours.shape, 0.75 * face.points[at.OVAL] + 0.25 * face.centre) > 0
    pictures = (cartoon, ours, synthesis.draw(sitter, str(style))[..., 1])
    details = [(blur(each.astype(np.float32), 2) - blur(each.astype(np.float32), 12))[middle] for each in pictures]
    # Strokes of hair stray over the brows of either, so the cartoon is set against the lifelike face.
    _, with_own, with_artists = np.corrcoef(details)[0]
    assert with_own > with_artists + 0.4


def test_glasses_stay_in_front_of_the_artists_eyes(style):
    analysis = synthesis.Analysis(hopper())
    draft = draft_of(analysis, synthesis.Options())
    (face,) = lifelike_faces(draft)
    frames = draft.frame.with_longest_side(1024).take(face.in_front, face.view, outside=0) > 250
    assert face.ordinary >= {Feature.LEFT_EYE, Feature.RIGHT_EYE}
    assert np.median(synthesis.draw(analysis, str(style))[frames]) < 160


def test_a_point_of_the_nose_is_explained_by_the_examples_nose(style, sitter, drawn):
    _, draft, view = drawn
    point = draft.faces[0].moved(view.matrix).points[at.NOSE_TIP] / 1024
    found = synthesis.explain(sitter, tuple(point), str(style))
    (left, top, right, bottom), (x, y) = found[0].box, her_face().points[at.NOSE_TIP] / 768
    assert (found[0].example, found[0].share) == ("her", pytest.approx(1, abs=0.1))
    assert left < x < right < left + 0.25
    assert 0.12 < bottom - top < 0.3 and top < y < bottom
    assert sum(each.share for each in found) == pytest.approx(1)
    assert all(0 <= weight <= 1 for each in found for weight in each.weights)


@pytest.mark.parametrize(
    "choices",
    [
        {"quick": True},
        {"frame": "original"},
        {"background": "transparent"},
        {"zoom": 2.5, "move_x": 0.5},
        {"face": "all"},
    ],
)
def test_any_framing_draws_the_same_twice(style, choices):
    analysis = synthesis.Analysis(two_people())
    first, second = (synthesis.draw(analysis, str(style), 300, **choices) for _ in range(2))
    assert np.array_equal(first, second)
    assert first[..., 1].std() > 30


def test_the_patches_survive_saving(style, sitter, drawn, tmp_path):
    save_style(load_style(style), tmp_path / "copy")
    assert difference(synthesis.draw(sitter, str(tmp_path / "copy"))[..., 1], drawn[0]) < 3
    assert [name for name, _ in load_style(tmp_path / "copy").example_pictures()][:1] == ["her"]


def with_header(arrays, **changes):
    arrays["header"] = np.array(json.dumps(json.loads(str(arrays["header"])) | changes))


@pytest.mark.parametrize(
    "change",
    [
        lambda arrays: arrays.pop("0/inks"),
        lambda arrays: arrays.pop("0/mattes"),
        lambda arrays: arrays.update({"0/edges": arrays["0/edges"].repeat(2, axis=0)}),
        lambda arrays: arrays.update({"0/lines": arrays["0/lines"][1:]}),
        lambda arrays: arrays.update({"0/strokes": arrays["0/strokes"] * np.nan}),
        lambda arrays: arrays.update({"0/strokes": arrays["0/strokes"][:, 1:]}),
        lambda arrays: arrays.update({"0/points": 0 * arrays["0/points"]}),
        lambda arrays: arrays.update({"0/likeness": arrays["0/likeness"][1:]}),
        lambda arrays: arrays.update({"0/washes": arrays["0/picture"]}),
        lambda arrays: with_header(arrays, reach=-1),
        lambda arrays: with_header(arrays, bareness=2),
    ],
)
def test_malformed_patches_are_refused(style, tmp_path, change):
    with pytest.raises(synthesis.StyleError, match="damaged"):
        load_style(rewritten(tmp_path / "changed", change, style))

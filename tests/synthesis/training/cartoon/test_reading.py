import cv2
import numpy as np
import pytest

from synthesis.errors import ExampleError
from synthesis.shapes.parts.kit import Role
from synthesis.training import CartoonNotes, is_cartoon, read_cartoon
from tests.synthesis.cartoonist import drawing, key_points, photographed
from tests.synthesis.sitters import astronaut

FEATURES = ("eyes", "brows", "nose", "mouth")


def sizes(reading):
    return np.array([piece.size for kind in FEATURES for piece in reading.parts[kind].pieces])


@pytest.mark.parametrize(("hand", "ears"), [("flat", 2), ("ink", 1)])
def test_each_part_is_cut_out_where_it_was_drawn(hand, ears):
    reading, (left, right, nose, mouth, _) = read_cartoon(drawing(0, hand)), key_points(hand) / 512
    counts = {kind: len(part.pieces) for kind, part in reading.parts.items()}
    assert counts == {"eyes": 2, "brows": 2, "nose": 1, "mouth": 1, "ears": ears, "body": 1}
    for kind, place in (("eyes", (left + right) / 2), ("nose", nose), ("mouth", mouth)):
        assert np.reshape(reading.parts[kind].box, (2, 2)).mean(axis=0) == pytest.approx(place, abs=0.02), kind


@pytest.mark.parametrize("hand", ["flat", "ink"])
@pytest.mark.parametrize("mouth", ["smile", "laugh", "neutral", "sad"])
def test_a_mouth_s_expression_is_read(hand, mouth):
    assert read_cartoon(drawing(3, hand, mouth)).parts["mouth"].expression == mouth


def test_ears_and_clothes_will_take_the_sitter_s_colours_and_whites_stay_white():
    parts = read_cartoon(drawing(1)).parts
    roles = {kind: {mark.role for piece in part.pieces for mark in piece.marks} for kind, part in parts.items()}
    assert roles["ears"] == {Role.SKIN}
    assert roles["body"] == {Role.SKIN, Role.CLOTHES}, "the paper round the shoulders is no part of them"
    assert any(mark.role is Role.OWN and mark.colour[0] > 95 for mark in parts["eyes"].pieces[0].marks)


def test_a_faint_nose_on_dark_skin_is_kept():
    assert "nose" in read_cartoon(cv2.resize(drawing(0), (256, 256), interpolation=cv2.INTER_AREA)).parts


SAVED_AS = {
    "transparent": lambda hand: drawing(1, hand, ground=None),
    "coloured": lambda hand: drawing(1, hand, ground="#7fc8e8"),
    "photographed": lambda hand: photographed(drawing(1, hand)),
    "jpeg": lambda hand: cv2.imdecode(cv2.imencode(".jpg", drawing(1, hand), [cv2.IMWRITE_JPEG_QUALITY, 50])[1], 1),
    "mirrored": lambda hand: drawing(1, hand)[:, ::-1],
}


@pytest.mark.parametrize("hand", ["flat", "ink"])
@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_drawing_reads_the_same_however_it_was_saved(hand, saved):
    clean, other = read_cartoon(drawing(1, hand)), read_cartoon(SAVED_AS[saved](hand))
    assert other.parts.keys() == clean.parts.keys()
    assert np.abs(sizes(other) - sizes(clean)).max() < 2.5  # on a head of 100
    assert np.abs(other.outline.radii - clean.outline.radii).mean() < 2
    body = other.parts["body"].pieces[0].marks
    assert Role.SHIRT not in {mark.role for mark in body}
    assert all(np.ptp(mark.colour) < 0.3 for mark in body if mark.role is Role.SKIN), "the ground tints no skin"
    assert len(other.parts["eyes"].pieces[0].marks) <= 4
    assert other.turn == pytest.approx(clean.turn, abs=0.06)


def test_a_curator_drops_a_part_names_an_expression_and_moves_a_point():
    points = np.add(key_points(), (2, 1))
    notes = CartoonNotes(tuple(map(tuple, points)), dropped=("nose",), expressions={"mouth": "kiss"})
    reading = read_cartoon(drawing(0), notes)
    assert "nose" not in reading.parts
    assert reading.parts["mouth"].expression == "kiss"
    assert np.array_equal(reading.points, points)


@pytest.mark.parametrize(
    ("notes", "message"),
    [
        ({"dropped": ("tail",)}, "no part 'tail'"),
        ({"expressions": {"nose": "smile"}}, "cannot show"),
        ({"points": ((1, 1),)}, "5 key points"),
        ({"points": tuple(map(tuple, key_points()[::-1]))}, "belongs on your left"),
    ],
)
def test_notes_that_make_no_sense_are_refused(notes, message):
    with pytest.raises(ExampleError, match=message):
        CartoonNotes(**notes)


def test_cartoons_are_told_from_realistic_pictures_unless_a_curator_overrules():
    assert is_cartoon(drawing(0), CartoonNotes()) is True
    assert is_cartoon(astronaut(), CartoonNotes()) is False
    assert is_cartoon(astronaut(), CartoonNotes(is_cartoon=True)) is True
    assert is_cartoon(np.full((99, 99, 3), 255, np.uint8), CartoonNotes()) is None

"""A group of people in their frame, against their background."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial, reduce

import cv2
import numpy as np

from synthesis.caricature.exaggeration import Exaggeration
from synthesis.face.landmarks import Face
from synthesis.face.person import people_mask
from synthesis.face.person.ownership import usual_head
from synthesis.face.person.strays import without_scraps_round_heads
from synthesis.imaging.arrays import Array, Image, Mask, Points
from synthesis.imaging.borders import picture_box
from synthesis.imaging.fields import blur, blur_within, grown, ramp
from synthesis.imaging.view import View, around, overlap
from synthesis.options import Options
from synthesis.scene.completion import whole_figure
from synthesis.scene.completion.arms import without_neighbours_arms
from synthesis.scene.completion.grids import part_of, shift_into, widened
from synthesis.scene.completion.head import whole_head
from synthesis.scene.framing import box_in_photo, bust, head_outline, panel, portrait_box
from synthesis.scene.group import Group
from synthesis.scene.line_up import Stand, face_in_photo, line_up, posed
from synthesis.scene.viewport import Viewport
from synthesis.sitter.crop import Sitter

# The longest side on which clothes and scenery are drafted.
SCENE_SIDE = 768
UNSURE_RIM = 4  # pixels of a sitter: this near the end of a photo, masks falter
ROOM_STEPS = (0.3, 0.5, 0.3, 0.15)  # left, top, right and bottom, in sides of the plain frame
SURROUNDINGS_SIDE, OUT_OF_FOCUS = 256, 3  # in pixels


@dataclass(frozen=True, eq=False)
class Scene:
    unwarped: Image  # the photo, upright
    exaggeration: Exaggeration  # which everything below has been through
    viewport: Viewport  # what the result shows
    view: View  # what is drafted, at the scale of the draft
    image: Image  # the view's pixels, with the light corrected
    figure: Mask  # what is drawn: the sitters, or the whole photo when it has scenery
    photographed: Mask  # the part of the figure that the photo shows; the rest has been completed
    real: Array  # the box of the photo beyond which `image` and `sitters` have been completed
    has_scenery: bool
    is_whole_photo: bool  # in the photo's own framing
    is_cut_out: bool  # whether the photo's own background is transparent
    sitters: list[Sitter]  # largest first
    faces: list[Face]  # theirs, in the photo's pixels
    others: list[Face]  # of the people who are not sitters
    stands: Sequence[Stand] = ()  # of the sitters' small bodies, if they have any: see `with_bodies`

    @property
    def frame(self) -> View:
        return self.viewport.frame

    @property
    def is_crowd(self) -> bool:
        """Whether memory matters more than the last milliseconds."""
        return len(self.sitters) > 4

    @cached_property
    def photo(self) -> Image:
        """All of it, exaggerated. On a large photo, `take` is quicker."""
        return self.exaggeration.whole(self.unwarped)

    def with_own_background(self, options: Options) -> Options:
        """For painting and finishing: the background of a photo that is a cut-out is transparent."""
        is_transparent = options.effective_background == "photo" and self.is_cut_out
        return replace(options, background="transparent") if is_transparent else options

    def heads(self, options: Options) -> list[Points]:
        """The outline of each head that is drawn, in the photo's pixels."""
        in_scenery = self.others if options.is_whole_scene else []
        return [*map(head_outline, self.sitters), *map(usual_head, in_scenery)]

    def take(self, view: View) -> Image:
        return self.exaggeration.take(view, self.unwarped)

    def opacity(self, canvas: View) -> Image:
        """Of the photo's own pixels."""
        return np.asarray(255 * ramp(canvas.take(blur(self.photographed, 1), self.view), 0.4, 0.6), np.uint8)


def set_scene(group: Group, options: Options, complete: bool = True) -> Scene:
    """A style that shows the photo's own pixels does not `complete` the figure. Nor does a scene with scenery."""
    if options.body:
        # For `with_bodies`. The heads are closed and the clothes completed as for a bust, so the two are dressed alike.
        bust_scene = set_scene(group, Options(frame="bust"))
        heads = tuple(bust_scene.sitters)
        return replace(bust_scene, sitters=group.latest("posed", heads, lambda: list(map(posed, heads))))
    sitters, whole, has_scenery = group.sitters, View.whole(group.photo), options.effective_background == "photo"
    is_as_taken = options.frame == "original" and not options.is_framed_by_hand
    is_all_real = options.is_whole_scene or (is_as_taken and group.alpha is not None)
    real = whole.box if is_all_real else picture_box(group.photo)
    complete = complete and not has_scenery and not (is_as_taken and np.array_equal(real, whole.box))
    whole_bodies = _has_bodies(sitters, group.others, real, options)
    if complete:
        real = real if whole_bodies else overlap(real, sitters[0].view.box)
        real = real + np.array([1, 1, -1, -1]) * UNSURE_RIM / sitters[0].view.scale
        sitters = group.latest("heads", (*sitters, *real), partial(_whole_heads, group, real))

    viewport = _automatic(group.as_drawn(sitters), whole, real, options, complete).by_hand(options)
    box = viewport.drafted_box
    if group.caricature.warps:
        plain = _automatic(sitters, whole, real, replace(options, caricature=0), complete)
        box = _room(plain.frame.box, box, has_top=whole_bodies or not complete)
    view, how = drafted(box, sitters[0]), (has_scenery, complete, whole_bodies)
    key = (*sitters, view, *real, *how, *group.exaggeration.warps)
    scene = group.latest("scene", key, partial(_filled, group, sitters, view, real, *how))
    return replace(scene, viewport=viewport, is_whole_photo=options.frame == "original")


def _whole_heads(group: Group, real: Array) -> list[Sitter]:
    return [whole_head(without_neighbours_arms(sitter, group.others), real) for sitter in group.sitters]


def _room(plain: Array, wanted: Array, has_top: bool) -> Array:
    """What a caricature's frame draws on. It grows in large steps, so that most strengths share one plain scene.

    Above a lone, completed head there is nothing to draw on.
    """
    steps = np.array(ROOM_STEPS) * np.max(plain[2:] - plain[:2]) * (-1, -1, 1, 1)
    counts = np.ceil((wanted - plain) / steps - 1e-6).clip(0)
    return np.asarray(plain + steps * counts * (1, has_top, 1, 1))


def _filled(
    group: Group, sitters: list[Sitter], view: View, real: Array, has_scenery: bool, complete: bool, whole_bodies: bool
) -> Scene:
    """The scene that shows all of a view."""
    sitters = [sitter.within(view.box) for sitter in sitters]
    if complete and not whole_bodies and view.scale == sitters[0].view.scale:
        sitters = [widened(sitters[0], around([view.box, sitters[0].view.box]))]
    if view.scale == sitters[0].view.scale and np.abs(view.box - sitters[0].view.box).max() * view.scale < 1.01:
        # The sitter's pixels fill the view, and the draft need read them only once.
        view, image = sitters[0].view, sitters[0].image
    else:
        image = sitters[0].light.corrected(group.exaggeration.take(view, group.photo))

    figure = np.ones(view.shape, np.float32) if has_scenery else _people(image, view, real, sitters, whole_bodies)
    if group.alpha is not None:
        figure = np.minimum(figure, group.exaggeration.take(view, group.alpha) / np.float32(255))
    photographed = np.minimum(figure, panel(view, real))
    if complete:
        image, figure, sitters = whole_figure(view, image, figure, real, sitters, group.others)
    return Scene(
        unwarped=group.photo,
        exaggeration=group.exaggeration,
        viewport=Viewport(view),
        view=view,
        image=image,
        figure=figure if complete else photographed,
        photographed=photographed,
        real=real,
        has_scenery=has_scenery,
        is_whole_photo=False,
        is_cut_out=group.alpha is not None,
        sitters=sitters,
        faces=group.faces,
        others=group.others,
    )


def with_bodies(scene: Scene, pose: str, options: Options) -> Scene:
    """The sitters leave their places in the photo, and stand in a row. Any scenery is only a backdrop."""
    whole = View.whole(scene.unwarped)
    sitters, stands, box = line_up(
        scene.sitters, pose, whole.width / whole.height if options.frame == "original" else None
    )
    viewport = Viewport(drafted(box, sitters[0])).by_hand(options)
    view = drafted(viewport.drafted_box, sitters[0])
    has_scenery = options.effective_background == "photo" and not scene.is_cut_out
    figure = np.full(view.shape, has_scenery, np.float32)
    return replace(
        scene,
        viewport=viewport,
        view=view,
        image=_surroundings(scene, view) if has_scenery else np.zeros((*view.shape, 3), np.uint8),
        figure=figure,
        photographed=figure,
        has_scenery=has_scenery,
        sitters=sitters,
        faces=[face_in_photo(sitter) for sitter in sitters],
        others=[],
        stands=stands,
    )


def _surroundings(scene: Scene, view: View) -> Image:
    """The whole photo, stretched over the view and out of focus, with its people painted out."""
    small = View.of_box(picture_box(scene.unwarped), 1).with_longest_side(SURROUNDINGS_SIDE)
    image = scene.sitters[0].light.corrected(small.take(scene.unwarped))
    people = people_mask(image, [face.moved(small.matrix) for face in scene.faces + scene.others])
    people = np.maximum.reduce([people, *(small.take(each.person, each.view, outside=0) for each in scene.sitters)])
    empty = 1 - grown(ramp(people, 0.1, 0.3).astype(np.float32), 2 * OUT_OF_FOCUS)
    near, far = (blur_within(image.astype(np.float32), empty, reach * OUT_OF_FOCUS) for reach in (1, 10))
    soft = far + (near - far) * ramp(blur(empty, 2 * OUT_OF_FOCUS), 0.3, 0.9)[..., None]
    return np.asarray(cv2.resize(cv2.convertScaleAbs(soft), view.shape[::-1], interpolation=cv2.INTER_CUBIC))


def _automatic(sitters: list[Sitter], photo: View, real: Array, options: Options, is_complete: bool) -> Viewport:
    if options.frame == "original":
        return Viewport(photo)
    if options.frame == "bust" and len(sitters) == 1:
        return bust(sitters[0])
    has_scenery = options.effective_background == "photo"
    collar = min(options.caricature, 1) if options.pushes_traits else 0
    box = portrait_box(sitters, real[3], collar) if is_complete else box_in_photo(sitters, real, has_scenery, collar)
    return Viewport(drafted(box, sitters[0]))


def drafted(box: Array, sitter: Sitter) -> View:
    return View.of_box(box, min(sitter.view.scale, SCENE_SIDE / max(box[2:] - box[:2])))


def _has_bodies(sitters: list[Sitter], others: list[Face], real: Array, options: Options) -> bool:
    """Whether to look for more of people's bodies than their own masks hold."""
    if len(sitters) > 1:
        return True
    # The mask of whole bodies cannot tell one person from another, so it is no use when someone is left out.
    if others:
        return False
    view = sitters[0].view
    photo_goes_on = bool(((real - view.box) * (-1, 0, 1, 1) * view.scale > UNSURE_RIM).any())
    return options.frame == "original" or (options.is_framed_by_hand and photo_goes_on)


def _people(image: Image, view: View, real: Array, sitters: list[Sitter], whole_bodies: bool) -> Mask:
    people = reduce(cv2.max, (view.take(each.person, each.view, outside=0) for each in sitters))
    if whole_bodies:
        seen = part_of(view, real)
        faces = [each.face.moved(each.view.to(view)).moved(shift_into(seen)) for each in sitters]
        anyone = people_mask(np.ascontiguousarray(image[seen]), faces)
        people[seen] = np.maximum(people[seen], without_scraps_round_heads(anyone, people[seen], faces))
    return np.asarray(people)

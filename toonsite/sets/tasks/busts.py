"""Drawing one person. A photo's first bust also finds out who is in it."""

from contextlib import suppress
from dataclasses import replace

import numpy as np
from django.http import Http404

import synthesis
from synthesis import Analysis
from toonsite.core.refusals import LimitError
from toonsite.jobs.errors import WithdrawnError
from toonsite.outputs.set_names import name_in_group
from toonsite.outputs.sets import check_face, choose_people
from toonsite.photos import encoding, shapes
from toonsite.photos.storing import store
from toonsite.sets.changing import add_faces, draw_missing, locked_person, room_in
from toonsite.sets.models import Bust, Person
from toonsite.studio.catalogue import Catalogue
from toonsite.studio.tasks.analyses import stored_analysis

SNAPSHOT_SIZE = 256


def perform(bust: Bust) -> None:
    person, catalogue = bust.person, Catalogue()
    assert person.photo_id
    # A new version may have gone live while it waited.
    bust.record(cache_key=catalogue.cache_key(bust.engine_options), credits=catalogue.credits(bust.engine_options))
    try:
        with stored_analysis(person.photo_id) as analysis:
            face = person.face or _find_people(person, analysis, catalogue)
            if not bust.snapshot:
                _take_snapshot(bust, analysis, face)
            check_face(analysis, face)
            arguments = catalogue.for_engine(replace(bust.engine_options, face=face))
            picture = synthesis.draw(analysis, **arguments, on_stage=bust.report)
    except (synthesis.NoFaceError, synthesis.ProfileError) as error:
        bust.fail(str(error), refused=True)
    else:
        png, preview = encoding.to_png(picture), encoding.to_preview(picture)
        bust.finish(
            file=store(f"drawings/{bust.id}.png", png),
            preview=store(f"drawings/{bust.id}.webp", preview),
            byte_count=bust.byte_count + len(png) + len(preview),
        )


def _find_people(person: Person, analysis: Analysis, catalogue: Catalogue) -> int:
    """Returns this person's face. The rest join in the same transaction, so a second attempt adds nobody twice."""
    chosen, others = choose_people(analysis, person.is_from_only_photo)
    try:
        with locked_person(person) as matching_set:
            if person.face:
                return person.face
            fitting = room_in(matching_set) + 1
            first, *rest = sorted(chosen[:fitting])
            name = name_in_group(first) if len(chosen) > 1 else person.name
            Person.objects.filter(id=person.id).update(face=first, name=name, other_faces=chosen[fitting:] + others)
            add_faces(person, rest)
            with suppress(LimitError):  # The style has been retired. They are drawn when another is chosen.
                draw_missing(matching_set, catalogue)
    except Http404:
        raise WithdrawnError from None
    return first


def _take_snapshot(bust: Bust, analysis: Analysis, face: int) -> None:
    head = shapes.square_round(analysis.on_white, analysis.face_boxes()[face - 1], SNAPSHOT_SIZE)
    content = encoding.to_webp(np.rot90(head, analysis.turns))
    bust.record(snapshot=store(f"photos/{bust.id}.webp", content), byte_count=len(content))

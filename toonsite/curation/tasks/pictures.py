"""Between stored pictures and the engine's arrays."""

import hashlib
import uuid

import synthesis
from synthesis import Image as Pixels
from synthesis.training import count_faces, face_of, largest_mesh, thumbprint
from toonsite.curation.importing.manifest import PictureEntry
from toonsite.curation.landmarks import rows_of
from toonsite.curation.models import Collection, Example, Picture, Verdict
from toonsite.curation.stored_notes import read_notes
from toonsite.curation.tasks import fingerprint
from toonsite.curation.tasks.storage import pixels_of, store_file
from toonsite.photos import encoding


def digest_of(pixels: Pixels) -> str:
    return hashlib.sha256(str(pixels.shape).encode() + pixels.tobytes()).hexdigest()


def new_picture(
    collection: Collection,
    pixels: Pixels,
    listed: PictureEntry,
    picture_id: uuid.UUID | None = None,
    find_faces: bool = True,
) -> Picture:
    """Its files are stored, but the row is not saved yet."""
    mesh = largest_mesh(pixels) if find_faces else None
    png = encoding.to_png(pixels)  # lossless, so that exporting and importing change nothing
    picture = Picture(
        id=picture_id or uuid.uuid4(),
        collection=collection,
        path=listed.path,
        source=listed.source,
        licence=listed.licence,
        corrected=listed.corrected,
        notes=listed.notes,
        file=store_file(png, ".png"),
        preview=store_file(encoding.to_preview(pixels), ".webp"),
        byte_count=len(png),
        width=pixels.shape[1],
        height=pixels.shape[0],
        digest=digest_of(pixels),
        thumbprint=thumbprint(pixels),
        faces=0 if mesh is None else max(1, count_faces(pixels)),
        detected=rows_of(mesh),
    )
    if find_faces:
        faces = fingerprint.of_picture(pixels, picture.detected, picture.corrected)
        picture.fingerprint = picture.known_fingerprint | faces
    else:  # one outline looks much like another
        picture.fingerprint = {"digests": [picture.digest]}
    return picture


def for_engine(example: Example, with_detected: bool = False) -> synthesis.Example:
    """Training gets only the corrected faces, since it may know a better way than detection to find the others."""
    pictures = example.pictures
    pixels = {role: pixels_of(picture.file) for role, picture in pictures.items()}
    meshes = {role: picture.landmarks if with_detected else picture.corrected for role, picture in pictures.items()}
    faces = {role: face_of(mesh) for role, mesh in meshes.items() if mesh}
    approved, notes = example.verdict == Verdict.APPROVED, read_notes(example.drawing.notes)
    return synthesis.Example(
        example.name, pixels["drawing"], pixels.get("photo"), faces.get("drawing"), faces.get("photo"), approved, notes
    )

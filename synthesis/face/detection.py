"""Find the faces in a photo."""

from synthesis.arrays import Image
from synthesis.face import tasks
from synthesis.face.landmarks import Face


def find_faces(photo: Image) -> list[Face]:
    faces = [Face(mesh[:, :2].copy(), mesh[:, 2].copy()) for mesh in tasks.fit_meshes(photo)]
    return sorted(faces, key=lambda face: -face.size)


def find_largest_face(photo: Image) -> Face | None:
    return next(iter(find_faces(photo)), None)


def faces_near(photo: Image, face: Face) -> list[Face]:
    return [other for other in find_faces(photo) if abs(other.centre - face.centre).max() > face.size / 3]


def is_profile(face: Face) -> bool:
    return abs(face.yaw) > 65

from .alignment import aligned_face
from .detection import find_faces, find_largest_face, is_profile
from .key_points import KEY_POINTS
from .landmarks import Face
from .networks import MODELS
from .shape_model import mesh_of

__all__ = ["KEY_POINTS", "MODELS", "Face", "aligned_face", "find_faces", "find_largest_face", "is_profile", "mesh_of"]

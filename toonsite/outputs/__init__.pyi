from .files import check_output, make_file
from .output import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output
from .packs import make_pack
from .set_making import make_set

__all__ = [
    "FORMATS",
    "LONGEST_CAPTION",
    "PAPERS",
    "SHAPES",
    "Output",
    "check_output",
    "make_file",
    "make_pack",
    "make_set",
]

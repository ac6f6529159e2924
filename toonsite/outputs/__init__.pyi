from .files import make_file
from .output import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output

__all__ = ["FORMATS", "LONGEST_CAPTION", "PAPERS", "SHAPES", "Output", "make_file"]

from .files import check_output, make_file
from .output import FORMATS, LONGEST_CAPTION, PAPERS, SHAPES, Output

__all__ = ["FORMATS", "LONGEST_CAPTION", "PAPERS", "SHAPES", "Output", "check_output", "make_file"]

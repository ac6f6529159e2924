"""Writing a result without ever replacing a file."""

from collections.abc import Container, Iterator
from itertools import count
from pathlib import Path

from toonsite.cli.terminal import report


def make_folder(out: Path) -> bool:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        report(out, f"cannot make this folder: {error.strerror}; choose another with --out")
        return False
    return True


def save_result(content: bytes, folder: Path, stem: str, reserved_stems: Container[str], suffix: str = ".png") -> Path:
    """Write `stem.png`, or if that is taken `stem-2.png` and so on, leaving other photos' own stems to them."""
    names = _names(stem, reserved_stems)
    while True:
        path = folder / f"{next(names)}{suffix}"
        try:
            # Creating exclusively also covers file systems that ignore case, and two runs at once.
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        try:
            path.write_bytes(content)
        except BaseException:
            path.unlink()
            raise
        return path


def add_to_note(content: bytes, path: Path) -> None:
    """Such as the credits, in a folder that may hold earlier results in another style."""
    if content and not (path.exists() and content in path.read_bytes()):
        with path.open("ab") as file:
            file.write(content)


def _names(stem: str, reserved_stems: Container[str]) -> Iterator[str]:
    yield stem
    yield from (name for number in count(2) if (name := f"{stem}-{number}") not in reserved_stems)

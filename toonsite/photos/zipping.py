"""A ZIP that is sent as it is written, however large it is."""

from collections.abc import Iterable, Iterator
from typing import IO
from zipfile import ZipFile, ZipInfo

from django.utils import timezone

# Whoever pauses a download leaves this much of it waiting in memory.
PIECE_BYTES = 2**17


class Outbox:
    """A file that can only be written, so that ZipFile never seeks back into what has been sent."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: bytes) -> int:
        self.written += data
        return len(data)

    def take(self) -> bytes:
        taken, self.written = bytes(self.written), bytearray()
        return taken

    def flush(self) -> None: ...

    def close(self) -> None: ...


def zipped(members: Iterable[tuple[str, IO[bytes]]]) -> Iterator[bytes]:
    outbox = Outbox()
    with ZipFile(outbox, "w") as archive:
        for name, file in members:
            with archive.open(ZipInfo(name, timezone.now().timetuple()[:6]), "w") as member:
                while piece := file.read(PIECE_BYTES):
                    member.write(piece)
                    yield outbox.take()
    yield outbox.take()

"""A ZIP that is sent as it is written, however large it is."""

from collections.abc import Iterable, Iterator
from zipfile import ZipFile, ZipInfo

from django.utils import timezone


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


def zipped(members: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    outbox = Outbox()
    with ZipFile(outbox, "w") as archive:
        for name, content in members:
            archive.writestr(ZipInfo(name, timezone.now().timetuple()[:6]), content)
            yield outbox.take()
    yield outbox.take()

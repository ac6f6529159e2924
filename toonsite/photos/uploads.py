"""Receiving an upload without keeping more of it than could be accepted."""

import tempfile
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

from toonsite.photos.formats import MAX_BYTES


class CappedUploadHandler(FileUploadHandler):
    """Keeps just enough of an oversized file for the decoder to refuse it with its usual message."""

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        # It has no name on disk, so the original and its GPS tags cannot outlive the request, even after a crash.
        self.file = tempfile.TemporaryFile()  # noqa: SIM115 (Django closes it with the request)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        if start <= MAX_BYTES:
            self.file.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[bytes]":
        self.file.seek(0)
        return UploadedFile(self.file, name="upload", size=file_size)

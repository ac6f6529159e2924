"""Sending a stored picture. The caller has already decided that this visitor may see it."""

from pathlib import PurePath

from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404

CONTENT_TYPES = {".gif": "image/gif", ".jpg": "image/jpeg", ".png": "image/png", ".webp": "image/webp"}
# These could hold a script, so they are never shown as a part of the site.
ATTACHED_TYPES = {".pdf": "application/pdf", ".svg": "image/svg+xml"}


def picture_response(file: FieldFile, download_as: str = "") -> FileResponse:
    if not file.name:
        raise Http404
    try:
        content = file.storage.open(file.name)
    except FileNotFoundError:  # deleted since its row was read
        raise Http404 from None
    suffix = PurePath(file.name).suffix
    if suffix in ATTACHED_TYPES:
        download_as = download_as or f"Cartoon{suffix}"
    content_type = (CONTENT_TYPES | ATTACHED_TYPES)[suffix]
    return FileResponse(content, content_type=content_type, as_attachment=bool(download_as), filename=download_as)

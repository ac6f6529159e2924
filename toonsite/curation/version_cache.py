"""A worker's own copies of version files. It may share no disk with the storage, and the engine wants a path."""

import shutil
import uuid
from pathlib import Path

from django.conf import settings

from toonsite.curation.models import Version


def engine_name(version: Version) -> str:
    """A starter's name, or the path of a local copy. A version never changes, so a copy is never stale."""
    forget_deleted()
    if version.starter:
        return version.starter
    path = _folder() / f"{version.id}{Path(str(version.file.name)).suffix}"
    if not path.exists():
        # Named after the version too, so that a purge finds it even if the worker is killed meanwhile.
        partial = path.with_suffix(f".{uuid.uuid4()}.partial")
        with version.file.open("rb") as stored, partial.open("wb") as copy:
            shutil.copyfileobj(stored, copy)
        partial.replace(path)
    return str(path)


def forget_deleted() -> None:
    """A purged version must not live on here."""
    copies = list(_folder().iterdir())
    existing = {str(key) for key in Version.objects.values_list("id", flat=True)} if copies else set()
    for path in copies:
        if path.is_dir():  # where earlier releases left a partial copy
            shutil.rmtree(path, ignore_errors=True)
        elif path.name.partition(".")[0] not in existing:
            path.unlink(missing_ok=True)


def _folder() -> Path:
    folder = Path(settings.DATA_FOLDER) / "cache" / "versions"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder

"""The one folder that holds all state."""

import os
import secrets
from pathlib import Path

PROJECT_ROOT = Path(__file__).resolve().parent.parent


def location() -> Path:
    return Path(os.environ.get("TOONSITE_DATA") or PROJECT_ROOT / "data").expanduser().resolve()


def secret_key() -> str:
    """Empty until `prepare` has run, so that reading the settings writes nothing."""
    path = location() / "secret-key"
    return path.read_text().strip() if path.exists() else ""


def prepare() -> None:
    """Make the folder and its secret key. What this process and its children write is for their owner only."""
    os.umask(0o077)
    (location() / "tmp").mkdir(parents=True, exist_ok=True)
    if not secret_key():
        # Only on first use: the folder may have been made by hand, and later its owner's choice stands.
        location().chmod(0o700)
        (location() / "secret-key").write_text(secrets.token_urlsafe(50))

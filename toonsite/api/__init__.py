"""The HTTP API, on django-ninja.

`middleware.py` takes each request under /api/v1/ straight to its function in `endpoints/`. `POST draw` goes on to
`calls.py`; the other endpoints use the studio's own photos, drawings and packs.
"""

ROOT = "/api/v1/"

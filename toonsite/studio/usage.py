"""How much room some people's pictures take."""

from collections.abc import Collection

from django.db import connection

from toonsite.accounts.ownership import all_owned
from toonsite.photos.models import Photo
from toonsite.studio.models import Rendition, SavedAnalysis

THEIRS = "user_id IN (SELECT * FROM users) OR guest_key IN (SELECT * FROM guests)"


def bytes_kept(users: Collection[int], guests: Collection[str]) -> int:
    """In one statement, since every change of a slider waits for it, and Django would write a query for each table."""
    of_their_photos = f"photo_id IN (SELECT id FROM {Photo._meta.db_table} WHERE {THEIRS})"
    tables = {rows.model: THEIRS for rows in all_owned() if hasattr(rows.model, "byte_count")}
    parts = [
        f"SELECT byte_count FROM {model._meta.db_table} WHERE {condition}"
        for model, condition in (tables | dict.fromkeys([Rendition, SavedAnalysis], of_their_photos)).items()
    ]
    # The nulls, which match nothing, are there because a list cannot be empty.
    people = (
        f"users (id) AS (VALUES (CAST(NULL AS bigint)){', (%s)' * len(users)}),"
        f" guests (name) AS (VALUES (CAST(NULL AS text)){', (%s)' * len(guests)})"
    )
    with connection.cursor() as cursor:
        query = f"WITH {people} SELECT SUM(byte_count) FROM ({' UNION ALL '.join(parts)}) AS kept"
        cursor.execute(query, [*users, *guests])
        return int(cursor.fetchone()[0] or 0)

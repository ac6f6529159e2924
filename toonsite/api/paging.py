"""A long list, newest first, a page at a time."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import HttpRequest
from pydantic import Field

from synthesis import OptionError
from toonsite.api.fields import Fields
from toonsite.core.paging import PAGE_SIZE, Row, page_of


class PageFields(Fields):
    limit: int = Field(PAGE_SIZE, ge=1, le=100, description="The most items on a page.")
    after: str = Field("", description="Where to go on from. The address in next holds it.")


def paged(
    request: HttpRequest, rows: QuerySet[Row], date: str, answer: Callable[[Row, HttpRequest], object]
) -> dict[str, Any]:
    asked = PageFields.of(request)
    try:
        page = page_of(request, rows, date, "id", size=asked.limit)
    except BadRequest:
        raise OptionError("after names no place in the list; follow the address in next") from None
    if asked.after and not page.previous:  # The rest has been deleted. A browser is led back to the start.
        return {"items": [], "next": None}
    following = request.build_absolute_uri(f"?{urlencode({'limit': asked.limit, 'after': page.next})}")
    return {"items": [answer(row, request) for row in page.rows], "next": following if page.next else None}

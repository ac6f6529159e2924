from io import BytesIO

import pytest
from django.http import FileResponse, HttpResponse

from toonsite.core.headers import headers_alone_for_head


@pytest.mark.parametrize("view", [lambda _: HttpResponse(b"four"), lambda _: FileResponse(BytesIO(b"four"))])
def test_head_is_told_the_length_and_sent_no_body(rf, view):
    """Django's test client would hide a body, so the middleware is called directly."""
    middleware = headers_alone_for_head(view)
    assert middleware(rf.get("/")).getvalue() == b"four"
    response = middleware(rf.head("/"))
    assert (response["Content-Length"], response.getvalue()) == ("4", b"")
    assert not getattr(response, "file_to_stream", None)

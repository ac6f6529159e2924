from django.http import HttpRequest, HttpResponse

from toonsite.api.calls import draw_and_forget
from toonsite.api.choices import options_in, output_in
from toonsite.api.fields import photo_in
from toonsite.api.option_fields import DrawFields
from toonsite.api.routing import FAILURE, UPLOAD, WAITING, endpoint
from toonsite.outputs.output import FORMATS
from toonsite.photos.serving import ATTACHED_TYPES, CONTENT_TYPES
from toonsite.studio.catalogue import Catalogue

TYPES = {f".{name}": (CONTENT_TYPES | ATTACHED_TYPES)[f".{name}"] for name in FORMATS}


@endpoint("POST draw", "Draw a photo", files=TYPES.values(), takes=DrawFields, refuses=(*UPLOAD, *FAILURE, *WAITING))
def draw(request: HttpRequest) -> HttpResponse:
    """Answers with the picture, and keeps nothing. The options are those of the command toonsite draw."""
    fields, catalogue = DrawFields.of(request), Catalogue()
    options = options_in(fields, catalogue)
    output = output_in(fields, options, catalogue)
    content = draw_and_forget(request, photo_in(request), options, output)
    disposition = f'attachment; filename="Cartoon{output.suffix}"'
    return HttpResponse(content, TYPES[output.suffix], headers={"Content-Disposition": disposition})

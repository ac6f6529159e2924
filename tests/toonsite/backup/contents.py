"""A small site with something of everything, and what a site holds, found without the backup's own code."""

import hashlib
import json
from datetime import timedelta

from django.apps import apps
from django.core.files.storage import default_storage

from tests.people import logged_in
from tests.toonsite.drawings import drawing_of
from toonsite.curation.models import Change, Collection, Example, Picture
from toonsite.gallery import moderating, sharing
from toonsite.gallery.models import Like, Report
from toonsite.photos.storing import store
from toonsite.privacy.retention import stored_files

AWKWARD = "Zoë's \"cat\" 🐈\n\\N %s'); --"


def furnish():
    """Returns the drawing of the user `ada`."""
    ada, curator = logged_in("ada"), logged_in("grace", "curator")
    drawing = drawing_of(ada, title=AWKWARD)
    drawing.photo.corrections.create(face=1, trait="skin", value="#604134")
    sharing.make_link(drawing, lasts=timedelta(days=36_500))
    published = sharing.publish(drawing, "Me")
    Like.record(published, curator.user, True)
    Report.objects.create(case=moderating.open_case(published), reason="other", details=AWKWARD)

    collection = Collection.objects.create(kind="style", slug="sketch", title="Sketch")
    # Each of these two refers to the other.
    collection.live = collection.versions.create(
        number=1, origin="trained", file=store("curation/1.toonstyle", b"a style"), scores={"ssim": 0.1, "é": None}
    )
    collection.save()
    picture = Picture.objects.create(
        collection=collection, file=store("curation/1.png", b"a picture"), width=1, height=1, detected=[[1.5, 2, -3e-7]]
    )
    Picture.objects.update(notes={"dropped": ["nose"], "is_cartoon": True})
    Example.objects.create(collection=collection, name="one", drawing=picture, fit=0.25)
    Change.record(curator.user.id, collection, "Published")
    return drawing


def contents():
    """Every row but the log-ins, and every file's hash."""
    rows = {
        model._meta.label: sorted(json.dumps(row, default=str, sort_keys=True) for row in model._base_manager.values())
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and model._meta.label != "sessions.Session"
    }
    files = {}
    for name in stored_files():
        with default_storage.open(name) as file:
            files[name] = hashlib.sha256(file.read()).hexdigest()
    return {"rows": rows, "files": files}

"""What a set's owner and a worker do, in this process."""

from io import BytesIO
from zipfile import ZipFile

import skimage.data

from tests.toonsite.pictures import UPRIGHT, encoded
from toonsite.jobs.models import Worker
from toonsite.jobs.running import claim_next, run
from toonsite.photos import encoding
from toonsite.photos.storing import store
from toonsite.sets.models import Bust, MatchingSet


def photo(name, pixels=UPRIGHT):
    file = BytesIO(pixels) if isinstance(pixels, bytes) else encoded(pixels)
    file.name = name
    return file


def portrait(name):
    return photo(name, skimage.data.astronaut())


def start_set(client, **look):
    response = client.post("/sets/new/", {"style": "toon", **look})
    assert response.status_code == 302
    return MatchingSet.objects.get(id=response.url.split("/")[2])


def send(client, matching_set, *files, **fields):
    return client.post(f"/sets/{matching_set.id}/photos", {"photos": list(files), **fields})


def set_of(client, *names, **look):
    """With a photo for each name, in which the engine would find no face."""
    matching_set = start_set(client, **look)
    assert send(client, matching_set, *(photo(f"{name}.png") for name in names)).status_code == 302
    return matching_set


def numbered(count):
    return [f"Pupil {number}" for number in range(count)]


def claim():
    return claim_next(Worker.check_in())


def work_without_drawing():
    """A bust gets a stand-in for its picture. All other jobs are really done."""
    while job := claim():
        if isinstance(job, Bust):
            job.person.matching_set.people.filter(id=job.person_id, face=None).update(face=1)
            png, preview = encoding.to_png(UPRIGHT), encoding.to_preview(UPRIGHT)
            files = {"file": store("drawings/bust.png", png), "preview": store("drawings/bust.webp", preview)}
            job.finish(**files, byte_count=len(png) + len(preview))
        else:
            run(job)


def ask_for_zip(client, matching_set, **choices):
    return client.post(f"/sets/{matching_set.id}/zip", {"sizes": [256], "formats": ["png"], **choices})


def zip_of(client, matching_set):
    response = client.get(f"/sets/{matching_set.id}/download")
    assert response.status_code == 200
    archive = ZipFile(BytesIO(response.getvalue()))
    assert archive.testzip() is None
    return archive


def names_in(matching_set):
    return [person.name for person in matching_set.people.all()]

from dataclasses import replace

from tests.toonsite.access.rule import ACCOUNTS, LOG_IN, OWNER
from toonsite.sets.models import Bust, MatchingSet, Person

SIGNED_IN_OWNER = replace(OWNER, guests_get=LOG_IN)
OF_SET = SIGNED_IN_OWNER.at(set_id=lambda world: world.bust.person.matching_set_id)
OF_PERSON = SIGNED_IN_OWNER.at(person_id=lambda world: world.bust.person_id)
OF_BUST = OWNER.at(bust_id=lambda world: world.bust.id)

RULES = {
    "sets:list": ACCOUNTS,  # each sees their own
    "sets:new": ACCOUNTS,
    **{f"sets:{name}": OF_SET for name in ("set", "progress", "upload", "restyle", "delete")},
    **{f"sets:{name}": OF_SET for name in ("make-zip", "delete-zip", "download")},
    **{f"sets:{name}": OF_PERSON for name in ("person", "rename", "correct", "add-others", "remove")},
    "sets:preview": OF_BUST,
    "sets:snapshot": OF_BUST,
}


def furnish(world):
    photo, options = world.drawing.photo, {"style": "comic", "frame": "bust"}
    matching_set = MatchingSet.objects.create(options=options, **photo.ownership)
    person = Person.objects.create(matching_set=matching_set, name="A private title", photo=photo, face=1)
    pictures = dict.fromkeys(["preview", "snapshot"], photo.preview.name)
    world.bust = Bust.objects.create(person=person, options=options, status="done", **pictures, **photo.ownership)

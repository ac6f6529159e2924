"""How sets count against a person's limits.

Their photos and files count like any others. Their waiting jobs hold back only further sets, and never the set that
they belong to or a single drawing. So one set can always be filled, and at most one set's worth goes over the limit.
"""

from django.db.models import Q
from django.http import HttpRequest

from toonsite.jobs.models import PENDING
from toonsite.sets.models import MOST_PEOPLE, Archive, Bust, MatchingSet
from toonsite.studio.limits import admit


def admit_for(
    matching_set: MatchingSet, request: HttpRequest, is_upload: bool = False, is_download: bool = False
) -> None:
    """Let the request start work for this set. Raises `LimitError`."""

    def waiting_in_other_sets(people: set[str]) -> int:
        theirs = Q(status__in=PENDING, requester__in=people)
        busts = Bust.objects.filter(theirs).exclude(person__matching_set=matching_set.id)
        # Each of these may yet queue a job for everyone in a full set.
        groups = busts.filter(person__is_from_only_photo=True, person__face=None)
        archives = Archive.objects.filter(theirs).exclude(matching_set=matching_set.id)
        return busts.count() + MOST_PEOPLE * (groups.count() + archives.count())

    admit(request, is_upload, is_download, waiting_in_other_sets)

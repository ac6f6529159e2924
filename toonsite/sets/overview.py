"""A set as its page shows it."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from toonsite.curation.credits import ShownCredit
from toonsite.jobs.lines import count_ahead
from toonsite.jobs.models import PENDING, Status, Worker
from toonsite.sets.changing import RETIRED
from toonsite.sets.models import MOST_PEOPLE, Archive, Bust, MatchingSet, Person, exports_of
from toonsite.studio.catalogue import Catalogue


@dataclass(frozen=True)
class Card:
    person: Person
    bust: Bust | None

    @classmethod
    def of(cls, person: Person) -> "Card":
        return cls(person, getattr(person, "bust", None))

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def is_pending(self) -> bool:
        return bool(self.bust and self.bust.is_pending)

    @property
    def failure(self) -> str:
        return self.bust.failure if self.bust else self.person.refusal or RETIRED

    @property
    def mark(self) -> str:
        """It changes whenever the card's picture or notes do."""
        bust, person = self.bust, self.person
        state = (bust and (bust.id, bust.status), person.id, person.name, person.other_faces)
        return hashlib.sha256(repr(state).encode()).hexdigest()[:8]


def people_of(matching_set: MatchingSet) -> list[Card]:
    return [Card.of(person) for person in matching_set.people.select_related("bust")]


@dataclass
class Overview:
    matching_set: MatchingSet
    catalogue: Catalogue

    @cached_property
    def cards(self) -> list[Card]:
        return people_of(self.matching_set)

    @cached_property
    def busts(self) -> list[Bust]:
        return [card.bust for card in self.cards if card.bust]

    @cached_property
    def archive(self) -> Archive | None:
        return Archive.objects.filter(matching_set=self.matching_set).first()

    @property
    def room(self) -> int:
        return MOST_PEOPLE - len(self.cards)

    @property
    def drawn(self) -> int:
        return sum(bust.is_done for bust in self.busts)

    @property
    def pending(self) -> int:
        return sum(bust.is_pending for bust in self.busts)

    @property
    def ended(self) -> int:
        return len(self.cards) - self.pending

    @property
    def failed(self) -> int:
        return self.ended - self.drawn

    @property
    def is_busy(self) -> bool:
        return bool(self.pending or (self.archive and self.archive.is_pending))

    @property
    def delay(self) -> str:
        """Why nobody is being drawn just now."""
        if not self.pending or any(bust.status == Status.RUNNING for bust in self.busts):
            return ""
        if not Worker.objects.alive().exists():
            return "Waiting for the server to warm up."
        first = min((bust for bust in self.busts if bust.is_pending), key=lambda bust: bust.turn)
        return "Waiting for other drawings to go first." if count_ahead(first) else ""

    @property
    def files_wanted(self) -> int:
        return (self.drawn + self.pending) * len(self.archive.kinds) if self.archive else 0

    @cached_property
    def files_made(self) -> int:
        return exports_of(self.matching_set).exclude(status__in=PENDING).count()

    @property
    def credits(self) -> list[ShownCredit]:
        return next((bust.credits for bust in self.busts if bust.is_done), [])

    @property
    def is_offered(self) -> bool:
        return self.catalogue.offers(self.matching_set.engine_options)

    @property
    def is_outdated(self) -> bool:
        """Whether the style has had a new version, or been retired, since someone was drawn."""
        return any(
            bust.is_done and bust.cache_key != self.catalogue.cache_key(bust.engine_options) for bust in self.busts
        )

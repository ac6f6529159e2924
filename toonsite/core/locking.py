"""Changing a row, and what hangs from it, while nobody else does."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction
from django.http import Http404


@contextmanager
def locked(row: models.Model) -> Iterator[None]:
    """A transaction in which the row is up to date and nobody else changes it. Raises `Http404` if it has gone."""
    with transaction.atomic():
        try:
            row.refresh_from_db(from_queryset=type(row)._default_manager.select_for_update())
        except ObjectDoesNotExist:
            raise Http404 from None
        yield

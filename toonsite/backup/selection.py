"""Which rows a backup holds. The rules look at fields and labels, so that they fit the tables of any release."""

from typing import Any

from django.db.models import CASCADE, Case, F, Field, ForeignKey, Q, QuerySet, When

from toonsite.backup.schema import Table

# Log-ins, what belongs to one run of the site, and what a worker makes again when it is wanted.
PASSING = {
    "sessions.session",
    "accounts.admininvitation",
    "booth.device",
    "booth.guestpicture",  # Its guest was told when it would be gone.
    "booth.visit",
    "jobs.worker",
    "photos.pendingdeletion",
    "sets.archive",
    "sets.export",
    "studio.extra",  # the next one, in a database that has not been migrated yet
    "studio.rendition",
    "studio.savedanalysis",
}


def kept_rows(table: Table) -> QuerySet[Any]:
    return table._base_manager.exclude(_left_out(table)).order_by()


def kept_value(field: "Field[Any, Any]") -> F | Case:
    """A reference to a row that is left out becomes null, as it would if that row were deleted."""
    if isinstance(field, ForeignKey) and field.null and (dangling := _refers_to_left_out(field)):
        return Case(When(dangling, then=None), default=F(field.attname), output_field=field.target_field)
    return F(field.attname)


def _left_out(table: Table) -> Q:
    if table._meta.label_lower in PASSING:
        return Q(pk__isnull=False)
    # Guests are promised that their work is gone in a day.
    rule = Q(user=None) if any(field.name == "guest_key" for field in table._meta.fields) else Q()
    for field in table._meta.fields:
        if field.remote_field and field.remote_field.on_delete is CASCADE:
            rule |= _refers_to_left_out(field)
    return rule


def _refers_to_left_out(field: "Field[Any, Any]") -> Q:
    if not field.remote_field or not (rule := _left_out(parent := field.remote_field.model)):
        return Q()
    return Q(**{f"{field.name}__in": parent._base_manager.filter(rule)})

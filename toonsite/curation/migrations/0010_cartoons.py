from typing import Any

from django.db import migrations, models


def look_for_cartoons(apps: Any, schema_editor: Any) -> None:
    """Among the examples that styles already have. A starter's own have their photos' shapes, however flat."""
    starters = {"source": "Program-drawn, some from public-domain portraits by NASA and the US Navy"}
    drawings = apps.get_model("curation", "Picture").objects.filter(as_drawing__collection__kind="style")
    drawings.filter(**starters).update(notes={"is_cartoon": False})
    examples = apps.get_model("curation", "Example").objects.filter(drawing__in=drawings.exclude(**starters))
    examples.update(revision=models.F("revision") + 1)
    for collection in apps.get_model("curation", "Collection").objects.filter(examples__in=examples).distinct():
        collection.tasks.create(action="check")


class Migration(migrations.Migration):
    dependencies = [
        ("curation", "0009_designed_starters"),
    ]

    operations = [
        migrations.AddField(
            model_name="example",
            name="cartoon",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="example",
            name="is_cartoon",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="example",
            name="parts",
            field=models.FileField(blank=True, upload_to=""),
        ),
        migrations.AddField(
            model_name="picture",
            name="notes",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="version",
            name="chose_its_method",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="version",
            name="doubts",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.RunPython(look_for_cartoons, migrations.RunPython.noop),
    ]

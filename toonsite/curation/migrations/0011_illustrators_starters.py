"""A site that has run before keeps its order of styles, and gains the illustrators' at the end."""

from importlib import import_module
from typing import Any

from django.db import migrations

earlier = import_module("toonsite.curation.migrations.0009_designed_starters")
ILLUSTRATORS = ("line", "doodle", "flat")


def keep_the_order(apps: Any, schema_editor: Any) -> None:
    if not any(apps.get_model(label).objects.exists() for label in earlier.SIGNS_OF_USE):
        return
    styles = apps.get_model("curation", "Collection").objects.filter(kind="style")
    for name in (*earlier.DESIGNED, *earlier.LEARNED, *ILLUSTRATORS):
        if name in earlier.LEARNED:
            if not styles.filter(slug=name).exists():
                earlier._add(styles, name, awaited_starter=name)
        elif not styles.filter(is_starter=True, versions__starter=name).exists():
            earlier._add(styles, name)


class Migration(migrations.Migration):
    dependencies = [("curation", "0010_cartoons")]

    operations = [migrations.RunPython(keep_the_order, migrations.RunPython.noop)]

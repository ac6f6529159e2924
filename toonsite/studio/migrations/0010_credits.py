from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0009_corrections"),
    ]

    operations = [
        migrations.AddField(
            model_name="drawing",
            name="credits",
            field=models.JSONField(default=list),
        ),
    ]

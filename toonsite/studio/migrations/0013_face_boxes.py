from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("studio", "0012_files"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rendition",
            name="kind",
            field=models.CharField(
                choices=[
                    ("before", "Before"),
                    ("faces", "Faces"),
                    ("boxes", "Boxes"),
                    ("thumbnail", "Thumbnail"),
                    ("variants", "Variants"),
                    ("redrawing", "Redrawing"),
                    ("animation", "Animation"),
                    ("explanation", "Explanation"),
                    ("file", "File"),
                ],
                max_length=20,
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="SignOut",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "user_id",
                    models.BigIntegerField(help_text="Not a foreign key, as the account may have been deleted."),
                ),
                ("at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
    ]

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class BoothConfig(AppConfig):
    name = "toonsite.booth"

    def ready(self) -> None:
        from toonsite.booth.devices import close_booth  # It imports models.

        user_logged_in.connect(close_booth)

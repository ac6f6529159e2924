from django.apps import AppConfig
from django.contrib.auth import get_user_model
from django.core.validators import MaxLengthValidator
from django.db.models.signals import post_delete, post_migrate, post_save, pre_delete


class AccountsConfig(AppConfig):
    name = "toonsite.accounts"

    def ready(self) -> None:
        from toonsite.accounts import roles, tokens, traces, usernames  # They import models.

        users = get_user_model()
        post_migrate.connect(roles.create_groups, sender=self)
        post_save.connect(usernames.record_spelling, sender=users)
        post_save.connect(tokens.end_tokens, sender=users)
        pre_delete.connect(traces.delete_sessions, sender=users)
        for model in traces.NAMED_IN_THE_LOG:
            post_delete.connect(traces.blank_log_entries, sender=model)
        # Django's own rule refuses the vowels of Hindi and Thai, and lets look-alikes in.
        username = users._meta.get_field("username")
        username.validators[:] = [MaxLengthValidator(username.max_length), usernames.validate_unless_held]

"""What the real Discord does and simcord does not. A test turns each on through `club.service`."""

from discord import MessageFlags, Permissions
from simcord import interactions
from simcord.backend.errors import BackendError
from simcord.http import router

_EPHEMERAL = MessageFlags(ephemeral=True).value
_FOLLOW_UPS = 5


class Service:
    def __init__(self, club, monkeypatch):
        self.uploads_blocked = False
        self.bot_kept_out = False
        """The bot's own calls get 50001, as in a private thread. Tokens still work."""
        self.refuses_all = False
        """No message is posted or edited, by any way."""
        self.blocked_word = None
        """AutoMod blocks public messages that hold it."""
        self.locales = {}
        """By player id: their client's language."""
        self.guild_locale = "en-US"
        self.refused = []
        self._club, self._installer, self._external_apps = club, None, True
        self._without_embeds = set()
        self._dispatch, self._payload = router.dispatch, interactions.base_payload
        monkeypatch.setattr(router, "dispatch", self._call)
        monkeypatch.setattr(interactions, "base_payload", self._interaction)

    def install_for(self, player, external_apps=True):
        """The app is this player's own, and the server has not added it."""
        self._installer, self._external_apps = player, external_apps
        self.remove_the_bot()

    def remove_the_bot(self):
        """The commands stay, as where the app was added without the `bot` scope."""
        self.bot_kept_out = True
        self._club.bot._connection._guilds.pop(self._club.guild.id, None)

    def remove_embeds(self, message):
        """As a moderator can. No later edit brings them back."""
        self._without_embeds.add((message.channel_id, message.id))
        self._strip()

    def _strip(self):
        for channel, message in self._without_embeds:
            self._club.env.backend.get_message(channel, message).embeds = []

    def _interaction(self, backend, **facts):
        record, payload = self._payload(backend, **facts)
        payload["locale"] = self.locales.get(facts["user_id"], "en-US")
        if guild := facts["guild_id"]:
            payload["guild_locale"] = self.guild_locale
            owners = {"0": str(guild)}
            if self._installer:  # Whoever types a command has installed the app too.
                owner = facts["user_id"] if facts["type"] == 2 else self._installer.id
                owners = {"1": str(owner)}
            payload["authorizing_integration_owners"] = owners
            allowed = Permissions(int(payload["member"]["permissions"]))
            allowed.use_external_apps = self._external_apps
            payload["member"]["permissions"] = str(allowed.value)
        return record, payload

    def _call(self, backend, method, path, *, json=None, files=None, **rest):
        body = (json.get("data") or {}) if path.endswith("/callback") else json
        if isinstance(body, dict) and (body.get("content") or body.get("embeds")):
            if refusal := self._refusal(backend, method, path, body, files):
                self.refused.append(refusal[1])
                raise BackendError(*refusal, "Refused")
            if method == "POST" and json.get("type") != 7 and not self._external_apps:
                body["flags"] = _EPHEMERAL
        answer = self._dispatch(backend, method, path, json=json, files=files, **rest)
        self._strip()
        return answer

    def _refusal(self, backend, method, path, body, files):
        public = not body.get("flags", 0) & _EPHEMERAL
        if self.refuses_all or (self.bot_kept_out and path.startswith("/channels/")):
            return 403, 50001
        if files and self.uploads_blocked:
            return 403, 400001
        if public and self.blocked_word and self.blocked_word in str(body):
            return 400, 200000
        if self._installer and method == "POST" and path.startswith("/webhooks/"):
            used = backend.interaction_by_token(path.split("/")[3]).followup_ids
            return (400, 40094) if len(used) >= _FOLLOW_UPS else None
        return None

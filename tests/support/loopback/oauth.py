"""The requests that sign a member in to an Activity, which are not made with the bot's token."""

from urllib.parse import parse_qsl

from .wire import Refusal, require

CLIENT_SECRET = "loopback-client-secret"


def answer(discord, request, path, raw):
    """The JSON for one of those requests, or None for any other."""
    kind, _, token = request.headers.get("Authorization", "").partition(" ")
    if path == "/oauth2/token" or kind == "Bearer":
        require(
            request.headers["User-Agent"].startswith("DiscordBot ("), "no DiscordBot User-Agent"
        )
    if path == "/oauth2/token":
        require(request.content_type == "application/x-www-form-urlencoded", "not a form")
        form = dict(parse_qsl(raw.decode()))
        if (form["client_id"], form["client_secret"]) != (str(discord.bot.id), CLIENT_SECRET):
            raise Refusal(status=401)
        if form["grant_type"] != "authorization_code" or form["code"] not in discord.grants:
            raise Refusal(status=400)
        discord.grants[token := f"access-{form['code']}"] = discord.grants.pop(form["code"])
        return {"access_token": token, "token_type": "Bearer", "scope": "identify"}
    if path == "/users/@me" and kind == "Bearer":
        return discord.grants[token].payload()
    return None

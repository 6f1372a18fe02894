"""Discord's limits on the shape of messages, modals, choices and commands."""

import re

from .wire import Refusal, require

ROW, BUTTON, SELECT, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18
USER_SELECT, ROLE_SELECT, CHANNEL_SELECT = 5, 6, 8
LINK_STYLE = 5


def sized(what, value, least, most):
    size = len(value or "")
    require(least <= size <= most, f"{what} has length {size}, outside {least} to {most}")


def check_message(content, embeds, files, rows):
    if not (content.strip() or embeds or files or rows):
        raise Refusal(50006, violation="empty message")
    sized("content", content, 0, 2000)
    sized("embeds", embeds, 0, 10)
    sized("attachments", files, 0, 10)
    for file in files:
        sized("alt text", file.alt, 0, 1024)
    sized("rows", rows, 0, 5)
    for row in rows:
        require(row["type"] == ROW, "only the classic layout is served")
        sized("row", row["components"], 1, 5)
        for item in row["components"]:
            if item["type"] == BUTTON:
                sized("button label", item.get("label"), 0 if item.get("emoji") else 1, 80)
            elif item["type"] in (USER_SELECT, ROLE_SELECT, CHANNEL_SELECT):
                require(len(row["components"]) == 1, "a select needs a row of its own")
                sized("default values", item.get("default_values"), 0, item["max_values"])
            else:
                require(item["type"] == SELECT, "a row holds buttons or a string select")
                require(len(row["components"]) == 1, "a select needs a row of its own")
                _check_select(item)
    _check_ids([i for row in rows for i in row["components"] if i.get("style") != LINK_STYLE])


def _check_select(select):
    sized("select placeholder", select.get("placeholder"), 0, 150)
    sized("select options", select["options"], 1, 25)
    for option in select["options"]:
        sized("option label", option["label"], 1, 100)
        sized("option value", option["value"], 1, 100)
        sized("option description", option.get("description"), 0, 100)


def _check_ids(items):
    ids = [item.get("custom_id") for item in items]
    for custom_id in ids:
        sized("custom_id", custom_id, 1, 100)
    require(len(set(ids)) == len(ids), "custom_id is repeated")


def check_modal(modal):
    sized("custom_id", modal["custom_id"], 1, 100)
    sized("modal title", modal["title"], 1, 45)
    sized("modal components", modal["components"], 1, 5)
    for label in modal["components"]:
        wrapped = label["type"] == LABEL and label["component"]["type"] == TEXT_INPUT
        require(wrapped, "a modal holds text inputs wrapped in labels")
        sized("modal label", label["label"], 1, 45)
        sized("modal description", label.get("description"), 0, 100)
        sized("modal placeholder", label["component"].get("placeholder"), 0, 100)
    _check_ids([label["component"] for label in modal["components"]])


def check_choices(choices):
    sized("choices", choices, 0, 25)
    for choice in choices:
        sized("choice name", choice["name"], 1, 100)
        sized("choice value", str(choice["value"]), 0, 100)


def check_command(node):
    """Check a command, or any subcommand or option below one."""
    name, options = node["name"], node.get("options") or []
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    sized(f"description of {name}", node["description"], 1, 100)
    sized(f"options of {name}", options, 0, 25)
    check_choices(node.get("choices") or [])
    required = [bool(option.get("required")) for option in options]
    require(required == sorted(required, reverse=True), f"required options of {name} go first")
    for option in options:
        check_command(option)

"""Discord's conventions on the wire: ids, errors and request bodies."""

import itertools
import re
import time
from datetime import UTC, datetime

import orjson
from aiohttp import web

EPOCH_MS = 1_420_070_400_000
ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
}
_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - EPOCH_MS) << 22 | next(_serial) % (1 << 22)


def timestamp():
    return datetime.now(UTC).isoformat()


def respond(body, status=200, headers=None):
    if body is None:
        return web.Response(status=204)
    # discord.py parses a body only under exactly this content type, with no charset.
    return web.Response(
        body=orjson.dumps(body), status=status, headers=headers, content_type="application/json"
    )


class Refusal(Exception):
    """An error answer. A `violation` says what was malformed about the request."""

    def __init__(self, code=0, status=None, violation=None, retry_after=0.05, is_global=False):
        usual_status, text = ERRORS.get(code, (500, "Refused"))
        self.status, self.violation = status or usual_status, violation
        self.body = {"code": code, "message": f"{text}: {violation}" if violation else text}
        if self.status == 429:
            self.body |= {"retry_after": retry_after, "global": is_global}

    def response(self):
        headers = {"Via": "1.1 loopback"}
        if self.status == 429:
            headers["Retry-After"] = str(self.body["retry_after"])
        return respond(self.body, self.status, headers)


def require(condition, violation):
    if not condition:
        raise Refusal(50035, violation=violation)


def parse_body(content_type, raw):
    """The JSON of a request, and its uploads as {index: (filename, bytes)}."""
    if not content_type.startswith("multipart/"):
        return (orjson.loads(raw) if raw else {}), {}
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    body, uploads = {}, {}
    for part in raw.split(b"--" + boundary)[1:-1]:
        head, _, data = part[:-2].partition(b"\r\n\r\n")
        if upload := re.search(r'name="files\[(\d+)\]"; filename="(.*?)"', head.decode()):
            uploads[int(upload[1])] = (upload[2], data)
        else:
            body = orjson.loads(data)
    return body, uploads

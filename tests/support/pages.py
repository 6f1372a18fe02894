"""A page's side of the socket, without a browser."""

import json

import aiohttp
from yarl import URL

ROW = 10


def number(square, size=ROW):
    """A square as the page sends it, from a `Square` or its name."""
    name = str(square)
    return (int(name[1:]) - 1) * size + ord(name[0]) - ord("A")


def parts(scene, kind=None, under=None):
    """A sheet's parts: all of them, or those of one kind, or those under one heading."""
    sections = (one for one in scene.get("sections", ()) if under in (None, one["heading"]))
    return [part for one in sections for part in one["parts"] if kind in (None, part["kind"])]


def rows_of(scene, under=None):
    """The rows of a sheet's lists and tables."""
    return [row for part in parts(scene, under=under) for row in part.get("rows", ())]


def buttons(scene):
    """Every button of a scene or a note. In a sheet, an entry of a list is a button too."""
    found = []
    for holder in (scene, *(one for part in parts(scene) for one in (part, *part.get("rows", ())))):
        found += [holder] if "command" in holder else []
        found += [one for name in ("buttons", "offers") for one in holder.get(name, ())]
    return found


def lead_of(scene):
    """The large card at the top of a sheet."""
    return parts(scene, "hero")[0]


def subjects(scene, under):
    """What the entries under a heading open."""
    return [row["command"]["subject"] for row in rows_of(scene, under)]


class Tab:
    """Each command returns its answer. `scene` is the latest, whether asked for or pushed."""

    patience = 20
    """The seconds to wait for a message."""

    def __init__(self, url, origin=None):
        self.url, self.origin = URL(url), origin or str(URL(url).origin())
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))
        self.received, self.scene, self.socket, self.token = [], None, None, None

    async def sign_in(self, code, **more):
        body, headers = {"code": code, **more}, {"Origin": self.origin}
        async with self.http.post(self.url / "sign-in", json=body, headers=headers) as answer:
            self.last_response = answer
            return await answer.json()

    async def answer_invitation(self, code, name=None, **more):
        body, headers = {"code": code, "name": name, **more}, {"Origin": self.origin}
        async with self.http.post(self.url / "invitation", json=body, headers=headers) as answer:
            self.last_response = answer
            return await answer.json()

    async def follow(self, link):
        """Do what a browser does with a link."""
        code, _, subject = link.partition("#")[2].partition("/")
        answer = await self.sign_in(code)
        assert answer["subject"] == subject
        await self.connect(**{"ticket": answer["ticket"]} if "ticket" in answer else {})
        await self.do("open", subject=subject)
        return self

    async def connect(self, **hello):
        self.socket = await self.http.ws_connect(self.url / "socket", origin=self.origin)
        await self.socket.send_json(hello | ({"token": self.token} if self.token else {}))
        return await self.receive()

    async def receive(self, timeout=None):
        """The next message, or the code that the socket was closed with."""
        message = await self.socket.receive(timeout or self.patience)
        if message.type is not aiohttp.WSMsgType.TEXT:
            return self.socket.close_code
        self.received.append(message.data)
        if "subject" in (data := json.loads(message.data)):
            self.scene = data
        return data

    async def send(self, text):
        await (self.socket.send_bytes if isinstance(text, bytes) else self.socket.send_str)(text)
        while isinstance(answer := await self.receive(), dict) and not answer.get("is_answer"):
            pass
        return answer

    async def do(self, do, **fields):
        return await self.send(json.dumps({"do": do, **fields}))

    async def now(self):
        """The scene, once all that has been pushed has come."""
        assert (await self.do("ping"))["type"] == "pong"
        return self.scene

    async def press(self, label, of=None, **fields):
        """Press the first button with this label. Fields keep their values unless given."""
        scene = of or self.scene
        command = next(one["command"] for one in buttons(scene) if one["label"] == label)
        values = {one["name"]: one["value"] for one in parts(scene) if "value" in one} | fields
        return await self.do(
            **{name: values.get(name) if one is None else one for name, one in command.items()}
        )

    async def place(self, do="confirm", **fields):
        scene = self.scene
        return await self.do(
            do, game=scene["id"], side=scene["own"], draft=scene["draft"], **fields
        )

    async def fire(self, *squares, do="fire"):
        scene = self.scene
        numbers = [number(square, scene["rules"]["size"]) for square in squares]
        return await self.do(do, game=scene["id"], seen=self.seen, squares=numbers)

    async def type(self, text):
        scene = self.scene
        seen = scene["draft"] if scene["step"] == "place" else self.seen
        return await self.do("type", game=scene["id"], seen=seen, text=text)

    @property
    def seen(self):
        return len(self.scene["gunners"])

    @property
    def untried(self):
        """The names of the squares that the member has yet to fire at."""
        size, shots = (
            self.scene["rules"]["size"],
            self.scene["waters"][1 - self.scene["own"]]["shots"],
        )
        left = sorted(set(range(size * size)) - {square for square, _ in shots})
        return [f"{chr(ord('A') + one % size)}{one // size + 1}" for one in left]

    @property
    def labels(self):
        return [one["label"] for one in buttons(self.scene)]

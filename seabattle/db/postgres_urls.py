"""Reading a PostgreSQL address with libpq, as psql does, and a few spellings that psql refuses."""

import re
import ssl
from urllib.parse import quote, unquote

from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from sqlalchemy import URL

from seabattle.model import StorageProblem

_WITH_LOGIN = re.compile(
    r"""
    (?! [^@/]* :\d+ / [^/?]* (\?|$) )   # not a bare host:port/name, with an @ further on
    (?P<user> [^:/\[]*? ) (: (?P<password> .*? ))?
    @ (?P<rest> [^@/?]* (/[^/?]*)? (\?(\w+=.*)?)? )   # the first @ that a host can follow
    """,
    re.VERBOSE,
)


def postgres_url(text: str) -> URL:
    """Parse `postgresql://…`, with any driver's name in it, or `host=… dbname=…`."""
    if scheme := re.match(r"[\w+]+://", text):
        text = "postgresql://" + _in_libpq_spelling(text[scheme.end() :])
    try:
        options = {name: str(value) for name, value in conninfo_to_dict(text).items()}
    except (ProgrammingError, UnicodeError) as error:
        raise _unreadable(error) from None
    if options.get("sslrootcert") == "system" and (bundle := ssl.get_default_verify_paths().cafile):
        # The driver brings its own OpenSSL, which does not know this system's certificates.
        options = {"sslmode": "verify-full", **options, "sslrootcert": bundle}
    return URL.create(
        "postgresql+psycopg",
        username=options.pop("user", None),
        password=options.pop("password", None),
        host=options.pop("host", None),
        database=options.pop("dbname", None),
        # As one value, which SQLAlchemy hands on unread.
        query={"conninfo": make_conninfo("", **options)},
    )


def _in_libpq_spelling(address: str) -> str:
    login = ""
    if found := _WITH_LOGIN.fullmatch(address):
        # People paste passwords as they are, with @, / or % in them.
        parts = (part for part in found.group("user", "password") if part is not None)
        login = ":".join(quote(unquote(part), safe="") for part in parts) + "@"
        address = found["rest"]
    place, _, query = address.partition("?")
    return f"{login}{place}?{'&'.join(_libpq_options(query))}"


def _libpq_options(query: str) -> list[str]:
    options, hosts, ports = [], [], []
    for option in filter(None, query.split("&")):
        name, _, value = option.partition("=")
        if name == "host" and (with_port := re.fullmatch(r"([\w.-]+):(\d+)", unquote(value))):
            hosts.append(with_port[1])  # SQLAlchemy's way to list servers: host=a:1&host=b:2
            ports.append(with_port[2])
        elif name in ("ssl", "sslmode"):
            mode = {"true": "require", "false": "disable"}.get(value, value.replace("_", "-"))
            options.append(f"sslmode={mode}")
        elif name != "pgbouncer":  # Providers add it to a pooler's URL, and the bot needs no hint.
            options.append(option)
    return [*options, f"host={','.join(hosts)}", f"port={','.join(ports)}"] if hosts else options


def _unreadable(error: Exception) -> StorageProblem:
    """The error for a bad URL. libpq's text may hold the password, so only an option is quoted."""
    if unknown := re.search(r'invalid URI query parameter: "(\w+)"', str(error)):
        return StorageProblem(
            f"The database URL has the option {unknown[1]}, which PostgreSQL does not know. "
            "Correct it or remove it."
        )
    return StorageProblem(
        "The database URL cannot be read. Write it as psql takes it, such as "
        "postgresql://user:password@host/name, with %20 for a space and %25 for a percent sign."
    )

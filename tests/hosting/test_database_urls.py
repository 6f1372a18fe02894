"""Addresses as providers give them and as hosts paste them."""

import os
import sys

import pytest
from aiohttp.test_utils import unused_port
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import text

from seabattle.db.engines import connect, parse_url, reading_engine
from seabattle.hosting.installation import Installation
from seabattle.model import StorageProblem
from tests.support.postgres import PROGRAMS, running_postgres
from tests.support.samples.restoring import contents, restore_sample

PASSWORD = "ab@c/d?e#f:g%"


def as_libpq_gets_it(address):
    url = parse_url(address)
    named = {"user": url.username, "password": url.password, "host": url.host}
    return conninfo_to_dict(url.query["conninfo"], dbname=url.database, **named)


@pytest.mark.parametrize(
    "address",
    [
        "postgresql://u:p@ep-1.example/db?sslmode=require&channel_binding=require",
        "postgresql://u:p@h/db?options=endpoint%3Dep-1&application_name=a+b@c:d",
        "postgresql://postgres.ref:p%40s%2F@pooler.example:6543/postgres",
        "postgres://u:p@h:5432/db?connect_timeout=3&sslrootcert=/etc/ca.pem",
        "postgresql://u:p@one:5432,two:5433/db?target_session_attrs=read-write",
        "postgresql://u@[::1]:5432/db?application_name=a@b",
        "postgresql://[::1]/db?user=me@there",
        "postgresql://h:5432/db?user=me@there",
        "postgresql://h:5432/db@home",
        "postgresql://u:p@h/db@home",
        "postgresql://u:x?y=z@h/db",
        "postgresql://%2Frun%2Fpostgresql/db",
        "postgresql:///db?host=/run/postgresql",
        "postgresql://",
        "host=h port=5432 dbname=db user=u password='a b'",
        "service=games",
    ],
)
def test_what_psql_takes_means_the_same_here(address):
    assert as_libpq_gets_it(address) == conninfo_to_dict(address)


@pytest.mark.parametrize(
    ("address", "meaning"),
    [
        *(
            (f"postgresql://u:{password}@h/db", f"user=u password={password}")
            for password in ("ab@cd", "@a@", "a/b", "12/3", "100%", "a?b", "p@s/s", "é#:", PASSWORD)
        ),
        ("postgresql://u@azure:p@h/db", "user=u@azure password=p"),
        ("postgresql+asyncpg://h/db?ssl=require", "sslmode=require"),
        ("postgresql+psycopg2://h/db?ssl=verify_full", "sslmode=verify-full"),
        ("postgresql://h/db?ssl=true&pgbouncer=true", "sslmode=require"),
        ("postgresql:///db?host=a:1&host=b:2", "host=a,b port=1,2"),
    ],
)
def test_raw_passwords_and_other_drivers_spellings_are_read(address, meaning):
    assert as_libpq_gets_it(address) == conninfo_to_dict(f"host=h dbname=db {meaning}")


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("postgresql://u:hunter2@h/db?schema=public", "the option schema"),
        ("postgresql://u:hunter2@[::1/db", "cannot be read"),
        ("postgresql://h/db?password=hunter2%zz", "%25"),
        ("host=h password=a hunter2", "cannot be read"),
        ("psql postgresql://u:hunter2@h/db", "must look like"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(address, words):
    with pytest.raises(StorageProblem, match=words) as problem:
        parse_url(address)
    assert "hunter2" not in str(problem.value)


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.delitem(sys.modules, "seabattle.db.postgres_urls", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(StorageProblem, match=r"\.\[postgres\]"):
        parse_url("postgresql://h/db")


@pytest.fixture(scope="module")
def provider():
    if not os.environ.get(PROGRAMS):
        pytest.skip("needs PostgreSQL")
    with running_postgres() as server:
        server.certificate = server.act_as_a_provider()
        server.sql(server.new_database(), f"CREATE USER ann PASSWORD '{PASSWORD}'")
        yield server


async def ask(address, question):
    engine = reading_engine(parse_url(address))
    try:
        connection = await connect(engine)
        answer = await connection.scalar(text(question))
        await connection.close()
        return answer
    finally:
        await engine.dispose()


ENCRYPTED = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"


@pytest.mark.parametrize(
    ("ending", "question", "answer"),
    [
        ("?sslmode=require&channel_binding=require", ENCRYPTED, True),
        ("?sslmode=verify-full&sslrootcert={certificate}", ENCRYPTED, True),
        ("?sslrootcert=system", ENCRYPTED, True),
        ("?ssl=disable", ENCRYPTED, False),
        ("?connect_timeout=5&application_name=sea", "SHOW application_name", "sea"),
        ("?options=-c%20search_path%3Dsea", "SHOW search_path", "sea"),
        ("?host=127.0.0.1,127.0.0.1&port={closed},{port}", "SELECT current_user", "ann"),
    ],
)
async def test_options_reach_the_server(provider, monkeypatch, ending, question, answer):
    monkeypatch.setenv("SSL_CERT_FILE", str(provider.certificate))
    ending = ending.format(
        certificate=provider.certificate, port=provider.port, closed=unused_port()
    )
    address = f"postgres://ann:{PASSWORD}@127.0.0.1:{provider.port}/postgres{ending}"
    assert await ask(address, question) == answer


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("?sslrootcert=system", "certificate cannot be verified. Add sslrootcert="),
        ("?sslmode=verify-full&sslrootcert=gone.pem", "gone.pem.*Add sslrootcert="),
        ("?sslmode=verify-full&sslrootcert={0}&host=other&hostaddr=127.0.0.1", "another name"),
        ("?password=hunter2", "password authentication failed"),
    ],
)
async def test_a_refused_connection_names_the_cause(provider, ending, words):
    address = f"postgres://ann:{PASSWORD}@127.0.0.1:{provider.port}/postgres"
    with pytest.raises(StorageProblem, match=words) as problem:
        await ask(address + ending.format(provider.certificate), "SELECT 1")
    assert not any(secret in str(problem.value) for secret in (PASSWORD, "hunter2", "\n"))


async def test_ratings_are_copied_exactly_by_a_server_that_rounds(provider, tmp_path):
    await restore_sample(source := Installation(tmp_path))
    await source.move_to(target := Installation(tmp_path, provider.new_database()), None)
    assert await contents(target.url) == await contents(source.url)

"""A throwaway PostgreSQL server on loopback, which a test may restart, and a pooler for it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
from aiohttp.test_utils import unused_port

PROGRAMS = "SEABATTLE_TEST_POSTGRES_BIN"
"""Names the folder that holds initdb and pg_ctl."""
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")


def self_signed(folder):
    """A certificate for 127.0.0.1, and its key."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -out server.crt -keyout server.key"
    subprocess.run(f"{request} {names}".split(), cwd=folder, check=True, capture_output=True)
    return folder / "server.crt", folder / "server.key"


class Postgres:
    def __init__(self, folder):
        self.folder, self.port, self._numbers = folder, unused_port(), count()
        # It refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-D", "data", "-U", "tester", "-A", "trust", "-E", "UTF8", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -F"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "fast", "-w", "stop")

    def new_database(self, copy_of=None):
        name, template = f"test{next(self._numbers)}", _name_in(copy_of or "template1")
        self._manage(f"CREATE DATABASE {name} TEMPLATE {template} STRATEGY FILE_COPY")
        return f"postgresql://tester@127.0.0.1:{self.port}/{name}"

    def drop_database(self, url):
        self._manage(f"DROP DATABASE {_name_in(url)} WITH (FORCE)")

    def sql(self, url, statements):
        self._run("psql", "-X", "-v", "ON_ERROR_STOP=1", "-c", statements, url)

    def act_as_a_provider(self):
        """Offer TLS, and ask every user but `tester` for a password. Returns the certificate."""
        data = Path(self.folder, "data")
        certificate, key = self_signed(data)
        if self.user:
            shutil.chown(key, self.user)
        with (data / "postgresql.conf").open("a") as settings:
            settings.write("ssl = on\nextra_float_digits = 0\n")
        (data / "pg_hba.conf").write_text(
            "host all tester all trust\nhost all all all scram-sha-256\nlocal all all trust\n"
        )
        self.stop()
        self.start()
        return certificate

    def _manage(self, statement):
        address = f"postgresql://tester@127.0.0.1:{self.port}/postgres"
        with psycopg.connect(address, autocommit=True) as connection:
            connection.execute(statement)

    def _run(self, program, *arguments):
        command = [Path(os.environ[PROGRAMS], program), *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


def _name_in(url):
    return url.rpartition("/")[2]


@contextmanager
def running_postgres():
    with TemporaryDirectory(prefix="seabattle-pg-") as folder:
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop()


@contextmanager
def running_pgbouncer(server):
    """Its port. It pools by transaction, and wipes the server's session after each one."""
    port, folder = unused_port(), Path(server.folder)
    (folder / "pooler-users").write_text('"tester" ""\n')
    (folder / "pooler.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={server.port}\n"
        f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        "auth_type = trust\nauth_file = pooler-users\npool_mode = transaction\n"
        "default_pool_size = 2\nserver_round_robin = 1\nserver_reset_query_always = 1\n"
        "log_connections = 0\nlog_disconnections = 0\n"
    )
    with subprocess.Popen(
        [PGBOUNCER, "pooler.ini"], cwd=folder, user=server.user, stderr=subprocess.PIPE, text=True
    ) as pooler:
        try:
            assert any("process up" in line for line in pooler.stderr)
            yield port
        finally:
            pooler.kill()

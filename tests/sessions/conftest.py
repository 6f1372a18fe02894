import pytest

from tests.blanks import installation_with_tables


@pytest.fixture(params=["sqlite", "postgres"])
def installation(request, tmp_path):
    with installation_with_tables(request, tmp_path) as installation:
        yield installation

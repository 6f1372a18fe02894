from tests.support.fixtures import installation  # noqa: F401

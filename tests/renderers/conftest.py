import pytest


@pytest.fixture
def shared_pictures():
    """These tests draw and encode every picture themselves."""

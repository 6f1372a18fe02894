import pytest

from seabattle.ai.simulation import use_one_blas_thread


@pytest.fixture(autouse=True, scope="session")
def one_blas_thread():
    use_one_blas_thread()

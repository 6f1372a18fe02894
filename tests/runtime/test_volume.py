"""The Docker image keeps no games where they would be lost with its container."""

import pytest

from bot.runtime import volume
from bot.runtime.settings import BadSetting, Settings


@pytest.fixture
def image(tmp_path, monkeypatch):
    """The settings inside an image that has nothing mounted."""
    for name in ("IMAGE_MARK", "MOUNTS"):
        monkeypatch.setattr(volume, name, tmp_path / name)
        (tmp_path / name).write_text("overlay / overlay rw 0 0\n")
    (folder := tmp_path / "my data").mkdir()
    return Settings(_env_file=None, data_dir=folder)


def test_a_new_database_is_refused_and_an_old_one_gets_a_warning(image):
    with pytest.raises(BadSetting, match="not on a volume"):
        volume.check_volume(image)
    image.installation().file.touch()
    assert "not on a volume" in volume.check_volume(image)


@pytest.mark.parametrize("is_above", [False, True])
def test_a_volume_at_or_above_the_data_folder_will_do(image, is_above):
    folder = str(image.data_dir.parent if is_above else image.data_dir).replace(" ", r"\040")
    volume.MOUNTS.write_text(f"overlay / overlay rw 0 0\n/dev/vdb {folder} ext4 rw 0 0\n")
    assert volume.check_volume(image) is None


def test_postgresql_needs_no_volume(image):
    settings = Settings(_env_file=None, database_url="postgresql://localhost/seabattle")
    assert volume.check_volume(settings) is None


def test_nothing_is_asked_outside_the_image(image):
    volume.IMAGE_MARK.unlink()
    assert volume.check_volume(image) is None

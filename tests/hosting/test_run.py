"""`run.py` installs again whenever what it installed can no longer be used."""

import sys
from types import SimpleNamespace

import run


def test_another_version_of_python_gets_a_fresh_environment(tmp_path, monkeypatch):
    cleared = []

    def create(folder, clear, **_):
        cleared.append(clear)
        (folder / "pyvenv.cfg").write_text("version = {}.{}.0".format(*run.sys.version_info))

    monkeypatch.setattr(run, "ENVIRONMENT", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path)
    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(run.subprocess, "call", lambda *_, **__: 0)
    for version, extras in (((3, 11), "a"), ((3, 11), "a"), ((3, 11), "b"), ((3, 12), "a")):
        monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(sys) | {"version_info": version}))
        run.install(extras)
    assert cleared == [True, False, True]


def test_a_folder_with_other_letters_is_found_in_any_code_page(tmp_path, monkeypatch):
    project = tmp_path / "Морской бой"
    packages = project / ".venv/Lib/site-packages"
    packages.mkdir(parents=True)
    link = packages / "_editable_impl_seabattle_discord.pth"

    def pip(*_, **__):
        link.write_text(str(project), encoding="utf-8")

    (project / "pyproject.toml").touch()
    monkeypatch.setattr(run, "PROJECT", project)
    monkeypatch.setattr(run, "ENVIRONMENT", project / ".venv")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: None)
    monkeypatch.setattr(run.subprocess, "call", pip)
    run.install("a")
    assert (packages / link.read_text(encoding="cp1252")).resolve() == project

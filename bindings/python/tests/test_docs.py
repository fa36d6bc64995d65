"""The manual's examples run, and all that is public is described."""

import doctest
import inspect
from pathlib import Path

import fliptile

MANUAL = Path(__file__).parents[3] / "docs/python.md"
CLUSTERS = MANUAL.with_name("clusters.md")


def test_the_examples(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    pages = [doctest.testfile(str(page), module_relative=False) for page in (MANUAL, CLUSTERS)]
    for outcome in *pages, doctest.testmod(fliptile):
        assert outcome.attempted and not outcome.failed


def test_the_public_names_are_the_manuals():
    assert [name for name in dir(fliptile) if not name.startswith("_")] == fliptile.__all__
    for name in fliptile.__all__:
        own = getattr(fliptile, name)
        assert f"`{name}" in MANUAL.read_text(encoding="utf-8")
        fields = [key for key in getattr(own, "__dataclass_fields__", ()) if not key.startswith("_")]
        assert all(f"{key}:" in own.__doc__ for key in fields)
        members = [member for key, member in vars(own).items() if key[0] != "_" and key not in fields]
        assert all(map(inspect.getdoc, [own, *members]))

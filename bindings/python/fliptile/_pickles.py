"""The version of what pickles hold.

Users store pickles, so each holds one dict of built-in values and NumPy arrays, and names no class of this
package but the public ones. A release may add a key. For any other change it raises the version, and still
opens the old.
"""

from __future__ import annotations

from typing import Any

VERSION = 1


def stamped(**state: Any) -> dict[str, Any]:
    return {"version": VERSION, **state}


def opened(state: dict[str, Any]) -> dict[str, Any]:
    if (version := state["version"]) > VERSION:
        raise ValueError(f"this pickle has the version {version}, which needs a newer fliptile")
    return {key: value for key, value in state.items() if key != "version"}

"""The settings at the top of a Markdown file, in YAML between --- or TOML between +++."""

import re
from typing import Any

from contentmodels.errors import warn

_FENCED = re.compile(r"\s*+(---|\+\+\+)[ \t]*+\n(.*?)\n(?:\1|\.\.\.)[ \t]*+(?:\n|\Z)", re.DOTALL)
_LIKE_A_SETTING = re.compile(r"[\w\"'-]++ ?[:=]|[\s#\[-]|$")
_YAML_NULLS = ("", "~", "null", "Null", "NULL")


def split(text: str, name: str) -> tuple[dict[str, str], str]:
    """Return the settings that are single values, by their lower-case names, and the rest."""
    fenced = _FENCED.match(text)
    if not fenced:
        return {}, text
    fence, content = fenced.groups()
    try:
        settings = _yaml(content) if fence == "---" else _toml(content)
    except (ValueError, RecursionError):
        if not all(map(_LIKE_A_SETTING.match, content.splitlines())):
            return {}, text
        warn(
            f"{name}: the front matter is not valid {'YAML' if fence == '---' else 'TOML'}, and "
            "is ignored. Put a value that holds a colon or other marks in double quotes."
        )
        settings = {}
    if not isinstance(settings, dict):  # prose between two rules
        return {}, text
    single = {
        key.lower(): str(value).strip()
        for key, value in settings.items()
        if not isinstance(value, list | dict) and value not in _YAML_NULLS
    }
    return single, text[fenced.end() :]


def _yaml(content: str) -> Any:
    import yaml

    try:
        return yaml.load(content, yaml.BaseLoader)  # builds only strings, lists and dicts
    except yaml.YAMLError as error:
        raise ValueError from error


def _toml(content: str) -> Any:
    import tomllib

    return tomllib.loads(content)

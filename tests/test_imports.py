import re
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components

import contentmodels as cm


def test_no_files_import_one_another_in_a_circle():
    """Imports inside functions, and those for type checking, count too."""
    grimp = pytest.importorskip("grimp", reason="needs import-linter, from the dev extra")
    graph = grimp.build_graph("contentmodels", cache_dir=None)
    modules = sorted(graph.modules)
    imports = [
        np.isin(modules, list(graph.find_modules_directly_imported_by(one))) for one in modules
    ]
    assert np.sum(imports) > len(modules)
    _, groups = connected_components(np.array(imports), connection="strong")
    assert [
        name for name, group in zip(modules, groups, strict=True) if (groups == group).sum() > 1
    ] == []


def test_no_two_classes_share_a_name():
    sources = (one.read_text("utf-8") for one in Path(cm.__file__).parent.rglob("*.py"))
    names = Counter(name for text in sources for name in re.findall(r"(?m)^class (\w+)", text))
    assert names["Document"] == 1
    assert [name for name, count in names.items() if count > 1] == []


def test_every_data_file_of_the_package_goes_into_the_wheel():
    root = Path(__file__).resolve().parent.parent
    settings = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    patterns = ["*.py", "*.pyc", "*.nb[ci]", *settings["tool"]["setuptools"]["package-data"]["*"]]
    files = (path for path in (root / "contentmodels").rglob("*.*") if path.name[0] != ".")
    assert [path.name for path in files if not any(map(path.match, patterns))] == []

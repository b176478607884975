"""How pytest shares the tests between its workers."""

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A notebook's cells need one kernel, and so one worker; so do tests that share a browser or a module's fixture."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else f"{item.path.parent.name}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))

import pytest

from tests.runner.scripted import Rig


@pytest.fixture
def rig(tmp_path, store):
    return Rig(tmp_path, store)

import pytest

from cryptobench.devices.host import Workstation
from tests.conformance.payloads import Bench, Emulated, Payload
from tests.conformance.targets import ART


@pytest.fixture(scope="session")
def benches():
    by_platform = {}
    yield by_platform
    for platform, bench in by_platform.items():
        if platform != ART:
            bench.device.clean_up()


@pytest.fixture
def payload(request, benches):
    target = request.param
    platform = target.platform
    if platform not in benches:
        if platform == ART:
            device = request.getfixturevalue("art_device")
        else:
            device = Emulated(platform) if platform.emulator else Workstation()
        benches[platform] = Bench(device)
    return Payload(target, benches[platform])

import pytest

from cryptobench.devices.host import Workstation
from tests.conformance.payloads import Bench, Emulated, Payload
from tests.conformance.targets import ART


@pytest.fixture(scope="session")
def benches():
    by_platform = {}
    yield by_platform
    for bench in by_platform.values():
        bench.device.clean_up()


@pytest.fixture
def payload(request, benches):
    target = request.param
    platform = target.platform
    if platform == ART:
        lab = request.getfixturevalue("phones")(payloads=["java", "jni", "cryptopp"], runtime="art")
        return Payload(target, Bench(lab[0].device()))
    if platform not in benches:
        benches[platform] = Bench(Emulated(platform) if platform.emulator else Workstation())
    return Payload(target, benches[platform])

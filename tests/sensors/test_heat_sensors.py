"""The die, the board and the skin are kept apart, and constants are no readings."""

from pathlib import Path

import pytest

from cryptobench.cli import devices
from cryptobench.devices.survey import Attachment
from cryptobench.sensors.sensor_names import kind_by_name
from cryptobench.sensors.status import StatusReader, read_status
from cryptobench.sensors.thermalservice import parse_thermalservice
from cryptobench.sensors.unavailable import value_or_none
from tests.sensors import samples
from tests.sensors.folder_phone import FolderPhone

DUMPS = Path(__file__).parent / "dumps"


@pytest.fixture
def phone(tmp_path):
    return FolderPhone(tmp_path)


def test_the_gate_is_the_best_sensor_that_there_is(phone):
    assert read_status(phone).gate is None
    phone.write("dumpsys battery", samples.battery())
    assert read_status(phone).gate == ("battery", 30.1)
    for number, (name, sensor) in enumerate([("ap_ntc", "board"), ("cpu0", "cpu"), ("shell_back", "skin")]):
        phone.zone(number, name, 35000 - 1000 * number)
        assert read_status(phone).gate == (sensor, 35 - number)


def test_samsungs_ap_is_not_the_die(phone):
    phone.write("dumpsys thermalservice", samples.thermalservice(("AP", 0, 29.1)))
    assert value_or_none(read_status(phone).cpu_c) is None
    assert devices._row(Attachment(None, "S1", "device", phone))["cpu_c"] == 29.1
    phone.zone(0, "cpu-1-0", 39700)
    status = read_status(phone)
    assert (status.cpu_c, status.board_c, status.source) == (39.7, 29.1, "zones")


def test_a_cheap_reading_follows_the_skin_and_the_board(phone):
    for number, name in enumerate(["cpu0", "skin-therm", "mtktsAP"]):
        phone.zone(number, name, 30000)
    reader = StatusReader(phone)
    phone.zone(1, "skin-therm", 36000)
    phone.zone(2, "mtktsAP", 37000)
    status = reader.read(battery=False)
    assert (status.gate, status.board_c) == (("skin", 36), 37)
    assert "dumpsys battery" not in phone.trips[-1][1]


def test_a_tv_has_no_battery_and_nothing_to_wait_for(phone):
    phone.write("dumpsys battery", (DUMPS / "tv-battery.txt").read_text())
    phone.write("dumpsys thermalservice", samples.thermalservice(("test temperature sensor", 3, 30.8)))
    phone.supply("test_battery", type="Battery", capacity=50, temp=26)
    reader = StatusReader(phone)
    assert (reader.last.gate, reader.last.source, reader.supply) == (None, None, None)
    assert reader.last.battery_level.reason == reader.last.battery_c.reason == "the device has no battery"


def test_a_real_battery_may_be_at_42_4_degrees(phone):
    phone.write("dumpsys battery", samples.battery(temperature=424))
    assert read_status(phone).battery_c == 42.4


def test_unisocs_cores(phone):
    for number, line in enumerate((DUMPS / "unisoc-zones.txt").read_text().splitlines()):
        phone.zone(number, *line.split())
    status = read_status(phone)
    assert (status.cpu_c, status.board_c) == (47, 33)
    names = ["ank0-thmzone", "prometheus6-tzone1", "gpuank2-thmzone", "soc-thmzone"]
    assert [kind_by_name(name) for name in names] == ["cpu", "cpu", "other", None]


@pytest.mark.parametrize(
    ("rated", "status"),
    [
        ([("usbc-therm", 4, 3)], 0),
        ([("conn_therm", 4, 3)], 0),
        ([("usbc-therm", 4, 3), ("skin", 3, 1)], 1),
        ([("usbc-therm", 4, 3), ("cpu0", 0, 3)], 3),
        ([("TYPE_SKIN", 4, 3)], 3),
        ([("usbc-therm", 4, 1)], 3),
        ([], 3),
    ],
)
def test_a_status_that_only_an_unrelated_sensor_explains_is_no_throttling(rated, status):
    rows = "".join(f"\tTemperature{{mValue=50.0, mType={t}, mName={n}, mStatus={s}}}\n" for n, t, s in rated)
    text = samples.thermalservice(("cpu1", 0, 40.0), status=3).replace("HAL Ready", f"{rows}HAL Ready")
    assert parse_thermalservice(text).status == status

"""Includes, and which setting wins."""

import dataclasses

import pytest

from cryptobench.config.load import load_study
from cryptobench.config.settings import ControlsBlock, MethodBlock
from cryptobench.study.method import Controls, Method
from tests.config.configs import benchmark, load, write


def test_the_benchmark_wins_and_then_the_including_file_key_by_key():
    inner = "name: inner\nmethod: {max_time: 90s, pause: 1s, precision: 5 %}\n" + benchmark(
        method="{pause: 1.5 min}"
    )
    write(inner, "sub/inner.yaml")
    (planned,) = load("include: sub/inner.yaml\nmethod: {pause: 2s, max_time: 1s, cool_to: off}").cells
    assert planned.study == "inner"
    assert planned.method == Method(precision=0.05, max_time_s=1, pause_s=90, cool_to_c=None)


def test_as_published_lies_over_every_method_and_only_when_asked():
    text = "as_published: {windows: 30, max_time: 1s}\n" + benchmark(method="{max_time: 2s, repeats: 5}")
    assert load(text).cells[0].method == Method(max_time_s=2, repeats=5, counts_first_call=True)
    assert load(text, as_published=True).cells[0].method == Method(max_time_s=1, windows=30)


@pytest.mark.parametrize(("written", "settled"), [("Auto", "auto"), ("38 °C", 38), ("off", None)])
def test_cool_to(written, settled):
    text = "method: {cool_to: 30}\n" + benchmark(method=f"{{cool_to: {written}}}")
    assert load(text).cells[0].method.cool_to_c == settled


def test_every_control_has_a_key():
    assert set(ControlsBlock.model_fields) == {field.name for field in dataclasses.fields(Controls)}


def test_every_setting_of_a_method_has_a_key():
    assert {*MethodBlock.model_fields, "counts_first_call"} == {
        field.name for field in dataclasses.fields(Method)
    }


def test_the_including_file_has_the_last_word_on_devices_and_controls():
    write(
        "devices: a\nnames: {a: A, b: B}\nadb_servers: lab:5037\ncontrols: {screen: on, stay_awake: yes}",
        "lab.yaml",
    )
    study = load("include: lab.yaml\ndevices: b\nnames: {b: Mine}\ncontrols: {screen: off}\n" + benchmark())
    assert (study.devices, study.names, study.adb_servers) == (("b",), {"a": "A", "b": "Mine"}, ("lab:5037",))
    assert study.controls == Controls(screen="off", stay_awake=True)
    assert list(study.sources) == ["c.yaml", "lab.yaml"]


def test_a_file_included_twice_counts_once():
    write("include: rachmat2019.yaml", "a.yaml")
    assert len(load("include: [a.yaml, rachmat2019]").cells) == 8


def test_a_path_comes_before_a_bundled_name():
    assert len(load_study(write(benchmark(), "paper.yaml")).cells) == 1

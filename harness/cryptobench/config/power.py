"""The `power` block: each phone's battery, and the commands that switch its charger."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from cryptobench.config import fields, units
from cryptobench.config.fields import SCALAR, Model, reader
from cryptobench.study.power import Charger, PhonePower

_MOST_CELLS = 4


def _level(text: str) -> int:
    if not 1 <= (level := units.parse_count(text, ("%",))) <= 100:
        raise ValueError("must be from 1% to 100%")
    return level


def _cells(text: str) -> int:
    if (cells := fields.count_from_one(text)) > _MOST_CELLS:
        raise ValueError(f"must be from 1 to {_MOST_CELLS}")
    return cells


def _words(value: object) -> object:
    if not isinstance(value, list) or not value:
        raise ValueError("must list a program and its arguments, as [uhubctl, -a, off]; no shell reads it")
    return value


_Level = Annotated[int, reader(_level), SCALAR]
_Command = Annotated[tuple[fields.FilePath, ...], BeforeValidator(_words)]


class PowerBlock(Model):
    """One phone's battery and charger."""

    battery_cells: Annotated[int | None, reader(_cells), SCALAR] = None
    """The cells in series, for a phone that reports the voltage of one."""
    charger_off: _Command = Field(default=())
    """A program and its arguments, which cut the phone's charger. It needs --allow-charger-commands."""
    charger_on: _Command = Field(default=())
    """The same, to switch the charger on."""
    recharge_at: _Level = Charger.recharge_at
    """At this charge, the run pauses and switches the charger on."""
    recharge_to: _Level = Charger.recharge_to
    """At this charge, it goes on."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.charger_off) != bool(self.charger_on):
            raise ValueError("charger_off and charger_on go together; give both")
        if self.recharge_at >= self.recharge_to:
            raise ValueError(
                f"recharge_at ({self.recharge_at}%) must be under recharge_to ({self.recharge_to}%)"
            )
        return self


def settle_power(files: Sequence[tuple[str, Mapping[str, PowerBlock]]]) -> dict[str, PhonePower]:
    """Each file's name and blocks. Only the commands of the last, which the user named, count."""
    phones: dict[str, PhonePower] = {}
    for position, (name, blocks) in enumerate(files, 1):
        for serial, block in blocks.items():
            earlier = phones.get(serial, PhonePower())
            cells = block.battery_cells or earlier.battery_cells
            if block.charger_off and position == len(files):
                charger = Charger(
                    off=block.charger_off,
                    on=block.charger_on,
                    recharge_at=block.recharge_at,
                    recharge_to=block.recharge_to,
                )
                phones[serial] = PhonePower(battery_cells=cells, charger=charger)
            else:
                ignored_in = name if block.charger_off else earlier.ignored_charger_in
                phones[serial] = PhonePower(battery_cells=cells, ignored_charger_in=ignored_in)
    return phones

"""Why a cell is slow, where that is known."""

from cryptobench.store.records import Result

_WITHOUT_INSTRUCTIONS = "no crypto instructions"
"""The protocol has every payload end its `path` so, if the library uses none."""
_INSTRUCTIONS = {
    "AES": "AES",
    "AEGIS-256": "AES",
    "SHA-1": "SHA",
    "SHA-256": "SHA",
    "HMAC": "SHA",
    "PBKDF2": "SHA",
}


def why_slow(result: Result) -> str:
    """Empty if no reason is known, or if the cell's own name gives it."""
    instructions = _INSTRUCTIONS.get(result.algorithm)
    if not instructions or result.accel != "on" or not (result.path or "").endswith(_WITHOUT_INSTRUCTIONS):
        return ""
    if result.provider == "BC":
        return f"Java code, without the CPU's {instructions} instructions"
    return f"no {instructions} instructions in use"

"""How a user's function is named."""

import re

_JAVA = re.compile(r"((?:[A-Za-z_$][\w$]*\.)*[A-Za-z_$][\w$]*)(?:#|::)([A-Za-z_$][\w$]*)", re.ASCII)
_C = re.compile(r"[A-Za-z_]\w{0,199}", re.ASCII)
# A function of the user's with one of these names would take the C library's place in the timing loop too.
_TAKEN = """
    main open read write close send recv connect accept bind listen socket poll pipe fork kill wait signal
    raise sleep time clock exit free malloc memcpy memmove memset unlink
"""


def function_name(text: str) -> str:
    name = text.strip()
    if in_java := _JAVA.fullmatch(name):
        return f"{in_java[1]}#{in_java[2]}"
    if not _C.fullmatch(name):
        raise ValueError(
            f'"{name[:80]}" names no function; write com.acme.Vault#seal for Java or Kotlin, with no space, '
            "or vault_seal for C"
        )
    if name in _TAKEN.split() or name.startswith("cb_"):
        raise ValueError(f"{name} is taken by the C library or the timing loop; call yours my_{name}, say")
    return name

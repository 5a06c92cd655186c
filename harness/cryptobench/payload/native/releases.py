"""Downloads a source archive from its makers. The caller checks its hash."""

import http.client
import urllib.request
from pathlib import Path

from cryptobench.payload.native.registries import DownloadError

MAX_BYTES = 200_000_000
_SILENCE_S = 60
_CHUNK_BYTES = 2**20


def download_release(url: str, target: Path) -> Path:
    """Through the proxy that the environment names, if any."""
    try:
        # The address comes from a recipe, never from a user's file.
        with urllib.request.urlopen(url, timeout=_SILENCE_S) as response, target.open("wb") as file:
            while chunk := response.read(_CHUNK_BYTES):
                file.write(chunk)
                if file.tell() > MAX_BYTES:
                    raise DownloadError(f"{url} sent over {MAX_BYTES:,} bytes. Check the proxy")
    except (OSError, http.client.HTTPException) as error:
        raise DownloadError(f"{url} failed ({error}). Check the network") from error
    return target

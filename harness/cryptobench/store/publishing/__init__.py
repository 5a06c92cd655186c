"""What of a run may be published. Only what is listed here goes out, so a new key or column cannot leak."""

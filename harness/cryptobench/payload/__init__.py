"""Finding, building and talking to the programs that run on a device."""

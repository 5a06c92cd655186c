"""Phones over ADB and the workstation, behind one interface."""

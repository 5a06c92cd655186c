"""The lab's page: every device and run of a results folder."""

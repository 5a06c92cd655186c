"""From YAML to a study: how a config is spelled, and which ones are refused."""

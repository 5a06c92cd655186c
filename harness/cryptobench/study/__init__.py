"""What a study is, with every value settled. `config` makes one from YAML."""

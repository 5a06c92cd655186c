# The five published studies. `cryptobench plan --config paper.yaml` estimates how long they take.
name: paper
include:
  - salkanovic2021.yaml
  - perez2018.yaml
  - saraiva2019.yaml
  - rachmat2019.yaml
  - alenezi2020.yaml

"""The stated limits. tests/benchmarks/planning.py measures how fast they are refused."""

from tests.config.configs import benchmark, faults, load, write


def numbers(count):
    return str(list(range(1, count + 1)))


def test_a_config_over_a_megabyte():
    text = benchmark() + "#"
    assert len(load(text.ljust(1_000_000, "x")).cells) == 1
    assert "over the limit of 1 MB" in faults(text.ljust(1_000_001, "x"))[0]


def test_a_hundred_thousand_cells_and_no_more():
    full = benchmark(size=numbers(1000), core=numbers(100))
    assert len(load(full).cells) == 100_000
    assert "over the limit of 100,000" in faults(full + "include: quick.yaml")[0]


def test_a_matrix_too_large_to_build_is_counted():
    (fault,) = faults(benchmark(size=numbers(1000), core=numbers(1000), aad_bytes=numbers(1000)))
    assert "1,000,000,000 cells" in fault


def test_aliases_that_explode():
    levels = [f"x-{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    (fault,) = faults("\n".join(["x-0: &a0 [a, a]", *levels]))
    assert "aliases expanded" in fault


def test_deep_nesting_by_brackets_and_by_aliases():
    chain = "x-0: &a0 [a]\n" + "".join(f"x-{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 2000))
    for text in ("name: " + "[" * 50 + "]" * 50, chain):
        assert "nested deeper" in faults(text)[0]
    assert faults("name: " + "[" * 100_000)[0].startswith("c.yaml:1: ")


def test_an_include_cycle():
    write("include: c.yaml", "a.yaml")
    assert faults("include: a.yaml") == [
        "a.yaml:1: include: the includes form a cycle: c.yaml -> a.yaml -> c.yaml"
    ]


def test_a_long_chain_of_includes():
    for n in range(300):
        write(f"include: {n + 1}.yaml", f"{n}.yaml")
    assert "200 included files" in faults("include: 0.yaml")[0]


def test_a_fault_deep_in_a_long_list_has_its_position():
    (fault,) = faults(benchmark(size=str([*range(1, 2501), "x"])))
    assert fault.startswith("c.yaml:6: benchmarks[0].size[2500]: ")


def test_a_flood_of_faults_is_cut_short():
    found = faults(benchmark(library=str([f"lib{n}" for n in range(5000)])))
    assert (len(found), found[-1]) == (101, "Stopped after 100 faults.")

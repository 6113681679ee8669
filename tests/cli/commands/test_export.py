def test_dimacs_is_the_default_and_a_missing_total_is_noted(mines):
    result = mines("export", "-", stdin="?1?")
    assert result.stdout.splitlines() == [
        "p cnf 2 2",
        "c t pmc",
        "c p show 1 2 0",
        "c cell 1 0 0",
        "c cell 2 0 2",
        "-1 -2 0",
        "1 2 0",
    ]
    assert "--mines" in result.stderr


def test_a_file_is_overwritten_only_by_force(mines, tmp_path):
    out = tmp_path / "model.opb"
    out.write_text("mine")
    arguments = "export", "-", "--mines", 2, "--format", "opb", "--output", out
    assert mines(*arguments, stdin="?1??").exit_code == 2
    assert out.read_text() == "mine"
    assert mines(*arguments, "--force", stdin="?1??").exit_code == 0
    assert out.read_text().endswith("+1 x1 +1 x2 = 1 ;\n+1 x1 +1 x2 +1 x3 = 2 ;\n")
    assert out.read_text().startswith("* #variable= 3 #constraint= 2 #equal= 2 intsize= 3\n")

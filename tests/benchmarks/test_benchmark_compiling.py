from benchmarks import compiling


def test_nine_in_ten_of_the_labs_answers_with_only_numbers_compile():
    for findings in compiling.in_the_course()[:2]:
        numeric = compiling.numeric(findings)
        misses = [one for one in numeric if one.problem]
        assert len(numeric) >= 20
        assert len(misses) <= len(numeric) / 10, misses

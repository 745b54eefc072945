from benchmarks import compiling


def test_nine_in_ten_of_the_labs_answers_compile():
    for findings in compiling.in_the_course()[:2]:
        misses = [one for one in findings if one.problem]
        assert len(findings) >= 20
        assert len(misses) <= len(findings) / 10, misses

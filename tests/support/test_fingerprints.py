from antsim.support.fingerprints import fingerprint


def test_every_fact_counts_and_so_does_where_it_ends():
    cases = [(), ("ab", "c"), ("a", "bc"), (1,), (1.0,), ("1",), ("\ud800",)]
    assert len({fingerprint(*facts) for facts in cases}) == len(cases)


def test_files_count_by_their_content_alone(tmp_path):
    def of(folder, *contents):
        (tmp_path / folder).mkdir()
        paths = [tmp_path / folder / str(number) for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_text(content)
        assert fingerprint(files=paths) == fingerprint(files=reversed(paths))
        return fingerprint(files=paths)

    assert of("here", "ab", "c") == of("there", "ab", "c") != of("edited", "a", "bc")

import json

import pytest

import slidewise


def test_levels_come_from_a_list_a_file_or_a_text(tmp_path):
    levels = slidewise.generate("tiles", size=3, length=(2, 4), count=3, spread=True)
    path = tmp_path / "levels.jsonl"
    path.write_text("\n".join(map(json.dumps, levels)))
    packs = [slidewise.pack(source) for source in (levels, path, path.read_text())]
    assert packs[0] == packs[1] == packs[2]
    assert [level["board"] for level in slidewise.pack(levels.to_frame())] == [
        level["board"] for level in levels
    ]
    assert [len(level["meta"]["solution"]) for level in packs[0]] == [2, 3, 4]
    assert slidewise.render(path, per_page=1).count(b"/MediaBox") == 4


def test_a_level_that_cannot_be_won_is_named():
    with pytest.raises(ValueError, match="puzzle 2"):
        slidewise.pack(["1 2/0 3", "2 1/3 0"])
    with pytest.warns(RuntimeWarning, match="puzzle 2 says: There is no solution"):
        slidewise.render(["1 2/0 3", "2 1/3 0"])


def test_an_order_takes_puzzles_as_every_function_does():
    [other] = slidewise.generate("tiles", size=2, length=1, exclude=[[[1, 2], [0, 3]]])
    assert other["board"] == "1 0/3 2"
    [hardest] = slidewise.generate("blocks", like="BAAC/BAAC/DEEF/DGHF/I..J", hardest=True)
    assert hardest["meta"]["length"] == 93
    [word] = slidewise.generate("tiles", goal=[["C", "A"], ["T", "_"]], length=2)
    assert word["goal"] == "C A/T _"
    assert slidewise.generate("gems", stones=(2, 2))[0]["board"].count("#") == 2

import doctest
import pickle
import signal
import subprocess
import sys
import threading
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import slidewise

EIGHT = "8 6 7/2 5 4/3 0 1"
ROWS = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
# A random 7x7 board: no proof of it ends.
ENDLESS = "slidewise.generate('tiles', size=7)[0]"


@pytest.mark.parametrize(
    "puzzle",
    [
        EIGHT,
        EIGHT.encode("utf-16"),
        ROWS,
        tuple(map(tuple, ROWS)),
        [8, 6, 7, 2, 5, 4, 3, None, 1],
        np.array(ROWS, dtype=np.uint8),
        np.array(ROWS, dtype=float).ravel(),
        list(np.array(ROWS)),
        {"board": np.array(ROWS), "id": np.int64(7)},
        '{"board": "867254301"}',
    ],
)
def test_a_puzzle_is_text_lists_or_an_array(puzzle):
    answer = slidewise.solve(puzzle)
    assert (answer.status, answer.length, answer.optimal, len(answer.moves)) == ("solved", 31, True, 31)


def test_a_path_is_read_as_a_file(tmp_path):
    (tmp_path / "board.csv").write_bytes(b"\xef\xbb\xbf8;6;7\r\n2;5;4\r\n3;;1\r\n")
    assert slidewise.solve(tmp_path / "board.csv").length == 31
    with pytest.raises(FileNotFoundError):
        slidewise.solve(tmp_path / "missing.txt")


def test_keywords_win_over_the_puzzles_own_settings():
    puzzle = {"board": "8 0 3/2 1 4/7 6 5", "goal": "standard", "id": "a", "meta": {"n": 1}}
    answer = slidewise.solve(puzzle, goal=np.array([[1, 2, 3], [8, 0, 4], [7, 6, 5]]))
    assert (answer.length, answer.id, answer.meta) == (5, "a", {"n": 1})
    assert slidewise.solve(puzzle).code == "parity"
    assert slidewise.solve([4, 1, 2, 5, 0, 3], size=(2, 3), max_moves=4).code == "max-moves"
    assert slidewise.solve("1 2/0 3", notation="numbers").moves == ["3"]


def test_blocks_and_gems():
    unblock = {"nrow": 1, "ncol": 4, "exit": "r", "pieces": [{"dir": "h", "len": 2, "row": 0, "col": 0}]}
    assert slidewise.solve(unblock).moves == ["0:R2"]
    assert slidewise.solve(["张张.", "..."], target="张").moves == ["张:R"]
    assert slidewise.solve("..../11.1", rules="panel").length == 1


def test_bad_input_raises_the_engines_message():
    with pytest.raises(ValueError, match=r"^line 2, column 5: 5 is repeated"):
        slidewise.solve("1 2 3\n4 5 5\n7 8 0")
    with pytest.raises(ValueError, match="unknown key `gaol`"):
        slidewise.solve(EIGHT, gaol="snail")
    with pytest.raises(ValueError, match="unknown key `gaol`"):
        slidewise.solve_many([EIGHT], gaol="snail")
    with pytest.raises(TypeError, match="cannot be part of a puzzle"):
        slidewise.solve(object())
    with pytest.raises(TypeError, match="many puzzles"):
        slidewise.solve_many(EIGHT)


def test_solve_many_answers_in_order_and_goes_on_past_a_bad_puzzle():
    puzzles = slidewise.generate("tiles", size=3, length=range(5, 25), count=60)
    answers = slidewise.solve_many(iter([*puzzles, {"id": 9, "board": "1 1/2 0"}, ROWS]), method="optimal")
    assert [answer.length for answer in answers] == [
        *(puzzle["meta"]["length"] for puzzle in puzzles),
        None,
        31,
    ]
    assert (answers[-2].status, answers[-2].id) == ("invalid", 9)
    assert "repeated" in answers[-2].error
    assert [answer.length for answer in slidewise.solve_many(np.array([ROWS, ROWS]))] == [31, 31]
    assert slidewise.solve_many([]) == []


def test_lists_of_cells_and_of_moves_are_taken_exactly():
    assert slidewise.solve([["A", "A", "nil", "."], [None, None, "nil", None]]).status == "unsolvable"
    assert slidewise.solve(np.array([[1, 2], [np.nan, 3]]), goal="standard").moves == ["L"]
    with pytest.raises(ValueError, match='move 3 is "#"'):
        slidewise.verify("1 2 3/4 5 6/0 7 8", ["L", "L", "#", "U"])


def test_moves_may_be_an_answer_or_boards():
    answer = slidewise.solve(EIGHT, notation="blank")
    assert answer.notation == "blank"
    assert slidewise.verify(EIGHT, answer)
    assert slidewise.verify(EIGHT, answer.to_dict())
    assert "blank notation" in slidewise.verify(EIGHT, answer.moves).reason
    assert slidewise.verify("1 2/0 3", np.array([[[1, 2], [0, 3]], [[1, 2], [3, 0]]])).length == 1


def test_long_numbers_in_id_and_meta_come_back_exactly():
    meta = [Decimal("0.12345678901234567890123"), 0.1]
    puzzle = slidewise.read({"board": "1 2/0 3", "id": 2**64 + 1, "meta": meta})
    keywords = slidewise.solve("1 2/0 3", id=2**64 + 1, meta=meta)
    for answer in slidewise.solve(puzzle), *slidewise.solve_many([puzzle]), keywords:
        assert (answer.id, answer.meta) == (2**64 + 1, meta)


def test_advice_names_a_keyword():
    with pytest.raises(ValueError, match=r"2x3 or 3x2; give size="):
        slidewise.solve([4, 1, 2, 5, 0, 3])
    with pytest.raises(ValueError, match=r"^row 2, column 1: 2 is repeated"):
        slidewise.solve({"board": [[1, 2], [2, 0]]})


def test_checks_and_verdicts_are_true_or_false():
    assert slidewise.check(EIGHT)
    assert not slidewise.check("2 1/3 0")
    assert slidewise.verify(EIGHT, slidewise.solve(EIGHT).moves)
    assert slidewise.verify("0 2/1 3", np.array([1, 3]))
    verdict = slidewise.verify("0 2/1 3", "U U")
    assert (bool(verdict), verdict.code, verdict.move) == (False, "illegal", 2)


def test_analyze_counts_the_whole_space():
    analysis = slidewise.analyze("1 2 3/4 0 5")
    assert (analysis.states, analysis.hardest["distance"], sum(analysis.histogram)) == (360, 21, 360)


def test_generate_is_seeded_and_refuses_the_impossible():
    assert slidewise.generate("tiles", count=3, seed=5) == slidewise.generate("tiles", count=3, seed=5)
    assert slidewise.generate("tiles", seed=5) != slidewise.generate("tiles", seed=6)
    with pytest.raises(ValueError, match="no 3x3 board has the length 32"):
        slidewise.generate("tiles", size=(3, 3), length=(32, 40))
    with pytest.warns(RuntimeWarning, match="time limit"):
        assert slidewise.generate("tiles", size=6, length=150, time_limit=0) == []


def test_results_are_plain_values():
    answer = pickle.loads(pickle.dumps(slidewise.solve_many(["1 2/0 3"])[0]))
    assert (answer.to_dict()["moves"], answer.reason) == (["L"], None)
    assert repr(answer).startswith("Answer(kind='tiles', status='solved', metric='step', length=1")
    assert not hasattr(answer, "lenght")


def test_a_notebook_gets_svg():
    many = slidewise.solve_many(["1 0/2 3"], goal="blank-first")[0]
    drawn = [slidewise.read(EIGHT), slidewise.solve(EIGHT), many, slidewise.read("<>/&_", goal="<>/_&")]
    pictures = [thing._repr_svg_() for thing in drawn]
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)
    assert pictures[0] != pictures[1]


def test_other_threads_run_during_a_search():
    puzzle, ticks = eval(ENDLESS), 0
    search = threading.Thread(
        target=slidewise.solve, args=[puzzle], kwargs={"method": "optimal", "time_limit": 1}
    )
    search.start()
    while search.is_alive():
        search.join(0.001)
        ticks += 1
    assert ticks > 10


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("call", ["solve(puzzle", "solve_many([puzzle] * 9"])
def test_ctrl_c_ends_a_search_and_the_engine_goes_on(call):
    script = f"""
import os, signal, threading, slidewise
signal.signal({int(signal.SIGINT)}, signal.default_int_handler)
puzzle = {ENDLESS}
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    slidewise.{call}, method="optimal")
except KeyboardInterrupt:
    print(slidewise.solve({EIGHT!r}).length)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60).stdout == b"31\n"


@pytest.mark.parametrize(
    "call",
    [
        "solve(puzzle, method='optimal')",
        "solve('1 2/0 3')",
        "solve_many([puzzle], method='optimal')",
        "generate('tiles', size=6, length=150)",
        "configure(cache=Folder())",
    ],
)
def test_the_interpreter_exits_while_a_daemon_thread_is_in_a_call(call):
    script = f"""
import sys, threading, time, slidewise
puzzle, begun = {ENDLESS}, threading.Event()

class Folder:
    def __fspath__(self):
        time.sleep(0.01)
        return "tables"

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

def work():
    while True:
        begun.set()
        slidewise.{call}

sys.modules["dropped while the interpreter shuts down"] = SlowExit()
threading.Thread(target=work, daemon=True).start()
begun.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_examples_in_the_docs_hold():
    pages = [str(Path(__file__).parents[3] / "docs" / name) for name in ("python.md", "researchers.md")]
    modules = [
        doctest.testmod(module)
        for module in (slidewise._tasks, slidewise._making, slidewise._many, slidewise._position)
    ]
    for outcome in [*modules, *(doctest.testfile(page, module_relative=False) for page in pages)]:
        assert outcome.attempted > 0
        assert outcome.failed == 0


def test_the_example_scores_every_reply():
    example = Path(__file__).parents[3] / "examples" / "label_and_score.py"
    lines = subprocess.run(
        [sys.executable, example], capture_output=True, text=True, check=True
    ).stdout.splitlines()
    scores = {outcome: int(count) for count, outcome in (line.split(maxsplit=1) for line in lines)}
    assert sum(scores.values()) == 200
    assert {"optimal", "illegal", "incomplete", "no-answer", "false-claim"} <= scores.keys()


def test_other_programs_files_are_converted_and_picked_from():
    pack = "Easy\n4\n0 1 h 2\n2 0 v 2\n.\nSolved\n3\n1 0 h 2\n0 1 v 2\n."
    puzzles = slidewise.convert(pack)
    assert [(answer.id, answer.length) for answer in slidewise.solve_many(puzzles)] == [
        ("Easy", 2),
        ("Solved", 0),
    ]
    assert "list of cars" in puzzles[0].notes[0]
    assert slidewise.read(slidewise.convert(pack, to="text")[0])["board"] == puzzles[0]["board"]
    assert slidewise.solve(pack, pick="Easy", from_="cars").length == 2
    with pytest.raises(ValueError, match=r"2 puzzles.*pick="):
        slidewise.solve(pack)


def test_a_board_past_the_memory_limit_is_given_up():
    board = np.arange(90_000).reshape(300, 300)
    slidewise.configure(memory=1 << 20)
    try:
        for task in slidewise.solve, slidewise.check, slidewise.analyze:
            assert (task(board).status, task(board).code) == ("gave-up", "memory")
        assert slidewise.verify(board, "L").status == "gave-up"
        assert slidewise.Puzzle(board=board)._repr_svg_() is None
        for task in slidewise.read, slidewise.convert:
            with pytest.raises(MemoryError, match="memory limit"):
                task(board)
    finally:
        slidewise.configure()

import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import slidewise.envs

ORDERS = {
    "Tiles": {"length": 6},
    "Blocks": {"size": "4x4", "length": 3},
    "Gems": {"size": "4x4", "colours": 2, "length": 2},
}
each_kind = pytest.mark.parametrize("name", ORDERS)


def make(name, **keywords):
    return gymnasium.make(f"Slidewise/{name}-v0", **{**ORDERS[name], **keywords})


@each_kind
@pytest.mark.filterwarnings("error")
def test_it_passes_gymnasium_s_checks(name):
    check_env(gymnasium.make(f"Slidewise/{name}-v0").unwrapped)


@each_kind
def test_the_solver_s_actions_end_it_in_the_ordered_length(name):
    env, length = make(name, with_distance=True), ORDERS[name]["length"]
    _, info = env.reset(seed=1)
    for left in range(length, 0, -1):
        position = env.unwrapped.position()
        actions = position.legal_actions()
        assert (info["distance"], set(np.flatnonzero(info["action_mask"]))) == (left, set(actions.values()))
        best = next(move for move in actions if position.after(move).distance() == left - 1)
        board, reward, terminated, truncated, info = env.step(actions[best])
        assert (reward, terminated, truncated) == (-1, left == 1, False)
        assert np.array_equal(board, position.after(best))


@each_kind
def test_a_seed_decides_the_starts(name):
    def starts(seed):
        env = make(name)
        return [env.reset(seed=seed if first else None)[0].tobytes() for first in [True, *[False] * 5]]

    assert starts(1) == starts(1) != starts(2)
    assert len(set(starts(1))) > 1


def test_a_length_with_few_boards_never_runs_out():
    env = make("Tiles")
    env.reset(seed=0, options={"length": 1})
    assert len({env.reset()[0].tobytes() for _ in range(30)}) == 2


def test_an_illegal_action_costs_a_step_until_it_is_truncated():
    env = gymnasium.make("Slidewise/Tiles-v0", puzzles=["1 2/0 3"], max_steps=2)
    start, _ = env.reset()
    twin = copy.deepcopy(env)
    steps = [env.step(0), env.step(0)]
    assert [step[1:4] for step in steps] == [(-1, False, False), (-1, False, True)]
    assert np.array_equal(steps[1][0], start)
    assert twin.step(2)[1:4] == (-1, True, False)


def test_to_lose_costs_all_the_steps_that_are_left():
    env = gymnasium.make("Slidewise/Tiles-v0", puzzles=["1 2/0 3"], max_moves=1, max_steps=9)
    env.reset()
    assert env.step(1)[1:4] == (-9, True, False)


@each_kind
def test_it_renders_text_and_pixels(name):
    text, picture = make(name, render_mode="ansi"), make(name, render_mode="rgb_array")
    board, _ = text.reset(seed=1)
    picture.reset(seed=1)
    assert [len(row.split()) for row in text.render().splitlines()] == [len(row) for row in board]
    assert picture.render().shape[2] == 3
    assert len(np.unique(picture.render())) > 20


@each_kind
def test_each_game_of_a_vector_follows_the_rules_and_begins_anew(name):
    envs = gymnasium.make_vec(f"Slidewise/{name}-v0", num_envs=5, max_steps=4, **ORDERS[name])
    assert isinstance(envs, slidewise.envs.PuzzleVectorEnv)
    envs.action_space.seed(1)
    _, info = envs.reset(seed=1)
    ended, restarts = np.zeros(5, bool), 0
    for _ in range(12):
        before = [envs.position(index) for index in range(5)]
        actions = np.array([envs.single_action_space.sample(mask) for mask in info["action_mask"]])
        boards, rewards, terminated, truncated, info = envs.step(actions)
        assert boards in envs.observation_space
        for index, position in enumerate(before):
            if ended[index]:
                assert (rewards[index], envs.position(index).distance()) == (0, ORDERS[name]["length"])
            else:
                move = next(
                    move for move, number in position.legal_actions().items() if number == actions[index]
                )
                assert np.array_equal(boards[index], position.after(move))
        ended, restarts = terminated | truncated, restarts + ended.sum()
    assert restarts >= 10


def test_bad_arguments_are_named():
    for keywords, message in [
        ({"length": 40}, "no 3x3 board"),
        ({"lenght": 4}, "lenght"),
        ({"max_steps": 0}, "above 0"),
    ]:
        with pytest.raises(ValueError, match=message):
            make("Tiles", **keywords)
    with pytest.raises(ValueError, match="of one size"):
        gymnasium.make("Slidewise/Tiles-v0", puzzles=["1 2/0 3", "1 2 3/4 0 5"])
    env = make("Tiles").unwrapped
    env.reset()
    for action in 4, -1, 0.5:
        with pytest.raises(ValueError):
            env.step(action)

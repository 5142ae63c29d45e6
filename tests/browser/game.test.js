// Properties of a game's state under any actions. The moves are only letters here, and need no engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as games from "../../crates/slidewise-cli/web/state/game.js";
import { improve, offer, recall } from "../../crates/slidewise-cli/web/state/solutions.js";

const { amend, begins, lineOf, lineOnShow, madeOf, ownLine, solutionOf } = games;

test("no action loses a win, a long try or a shorter solution, or changes what Follow has shown", () => {
  let state = 1;
  const below = (count) => {
    state = (state * 48271) % 2147483647;
    return (state >> 8) % count;
  };
  const pick = (items) => items[below(items.length)];
  const letters = (count) => Array.from({ length: count }, () => pick(["a", "b"]));
  const found = (made) => solutionOf([...made, ...letters(1 + below(9))], made.length, 0);
  const ACTIONS = {
    push: (game, made) => games.play(game, [...made, ...letters(1)], false),
    join: (game, made) =>
      made.length ? games.play(game, [...made.slice(0, -1), ...letters(1)], true) : game,
    step: (game) => games.step(game, below(7) - 3),
    restart: games.restart,
    jump: (game) => games.jumpTo(game, letters(below(6))),
    turn: (game) => games.turnTo(game, pick(["solve", "follow", "review", "lesson", "explore"])),
    resume: (game) => games.resume(game, pick(game.lines)),
    win: (game) => (ownLine(game).place > 0 ? amend(game, "own", { win: "alone", detour: undefined }) : game),
    solve: (game, made) => offer(recall(game, made), found(made)),
    show: (game) => amend(game, "solution", { shown: Math.min(4, lineOf(game, "solution")?.moves.length) }),
    improve: (game) => improve(game, found(lineOf(game, "solution")?.moves.slice(0, below(5)) ?? [])),
  };
  for (let round = 0; round < 300; round += 1) {
    let game = games.newGame({ board: "" }, { title: "" });
    for (let turn = 0; turn < 60; turn += 1) {
      const [name, before] = [pick(Object.keys(ACTIONS)), game];
      game = ACTIONS[name](game, madeOf(lineOnShow(game)));
      const context = `${name} on ${JSON.stringify(before)}`;
      assert(lineOnShow(game).place <= lineOnShow(game).moves.length, context);
      for (const { role, moves, win, from } of before.lines) {
        const kept = role === "own" ? moves.slice(0, win ? undefined : -3) : moves.slice(0, from);
        const standsFor = (line) =>
          line.role === role &&
          begins(line.moves, kept) &&
          (role === "own" ? !win || line.win : line.moves.length <= moves.length);
        const hasRejoined = name === "join" && ownLine(before).detour && moves === ownLine(before).moves;
        assert(game.lines.some(standsFor) || hasRejoined, context);
      }
      const [old, now] = [before, game].map((each) => lineOf(each, "solution"));
      if (name === "improve" && old)
        assert(
          now.place === old.place && begins(now.moves, old.moves.slice(0, Math.max(old.shown, old.place))),
          context,
        );
    }
  }
});

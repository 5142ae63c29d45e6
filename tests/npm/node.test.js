import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, run, write } from "./project.js";

const slidewise = await import(write("all.js", 'export * from "slidewise";'));
const { generate, Position, PuzzleError, solve } = slidewise;
const EIGHT = "8 6 7/2 5 4/3 0 1";
const endless = async () => (await generate("tiles", { size: "7x7" })).puzzles[0];

test("the manual's examples print what they say, and end by themselves", () => {
  const examples = [...readFileSync(join(ROOT, "docs/javascript.md"), "utf8").matchAll(/```js\n(.*?)```/gs)];
  assert.equal(examples.length, 3);
  for (const [, code] of examples)
    assert.equal(run("node", "--input-type=module", "-e", code).trim(), code.match(/; \/\/ (.*)/)[1]);
});

test("a puzzle is text, cells, an object, a file or a position", async () => {
  const cells = [8, 6, 7, 2, 5, 4, 3, 0, 1];
  const utf16 = Buffer.from(`\ufeff${EIGHT}`, "utf16le");
  const forms = [
    EIGHT,
    cells,
    Int32Array.from(cells),
    { board: EIGHT },
    utf16,
    new Blob([EIGHT]),
    await Position.from(EIGHT),
  ];
  assert.deepEqual(
    (await Promise.all(forms.map((form) => solve(form)))).map((answer) => answer.length),
    forms.map(() => 31),
  );
  assert.equal((await solve(readFileSync(join(ROOT, "examples/screenshot.png")))).optimal, true);
  assert.equal(
    (await solve("8 0 3/2 1 4/7 6 5", { goal: new Blob(["1 2 3/8 0 4/7 6 5"]), time_limit: Infinity }))
      .length,
    5,
  );
});

test("long numbers come back exactly", async () => {
  const meta = { text: '12345678901234567890 "\\', ratio: 0.12345678901234568 };
  const answer = await solve("1 2/0 3", { id: 2n ** 64n + 1n, meta });
  assert.deepEqual([answer.id, answer.meta], [2n ** 64n + 1n, meta]);
});

test("every task answers", async () => {
  const small = "1 2/0 3";
  assert.equal((await slidewise.check("2 1/3 0")).code, "parity");
  assert.equal((await slidewise.verify(small, await solve(small, { notation: "blank" }))).status, "solved");
  assert.equal((await slidewise.replay(small, "L")).steps[0].solved, true);
  assert.equal((await slidewise.review(small, "D U L")).excess, 2);
  assert.equal((await slidewise.grade(small, "The answer is L")).correct, true);
  assert.equal((await slidewise.compare(small, { algorithms: ["bfs"] })).runs[0].length, 1);
  assert.equal((await slidewise.analyze(small)).states, 12);
  assert.equal((await slidewise.graph(small, { depth: 1 })).nodes.length, 3);
  assert.equal((await slidewise.convert("id,board\na,1 2/0 3\nb,0 2/1 3")).puzzles[1].id, "b");
  assert.equal((await solve("0 3/2 1", { all: true })).solution_count, 2);
  assert.match((await slidewise.render(small)).svg, /^<svg/);
  const { pdf } = await slidewise.render([small, EIGHT], { per_page: 1 });
  assert.equal(
    Buffer.from(pdf)
      .toString("latin1")
      .match(/\/MediaBox/g).length,
    3,
  );
  const { levels } = await slidewise.pack([small, EIGHT]);
  assert.deepEqual(
    levels.map((level) => level.meta.length),
    [1, 31],
  );
  assert.equal(
    (await generate("blocks", { like: "BAAC/BAAC/DEEF/DGHF/I..J", hardest: true })).puzzles[0].meta.length,
    93,
  );
  assert.equal((await generate("blocks", { all: true, size: "5x5", length: 20 })).puzzles.length, 2);
});

test("without a seed the puzzles are new, and the reply's seed repeats them", async () => {
  const [first, second] = [await generate("tiles"), await generate("tiles")];
  assert.notDeepEqual(first.puzzles, second.puzzles);
  assert.deepEqual(await generate("tiles", { seed: first.seed }), first);
});

test("bad input is an error that names its cause", async () => {
  await assert.rejects(solve("1 2 3\n4 5\n7 8 0"), {
    name: "PuzzleError",
    message: /^line 2, column 4: row 2 has 2 cells/,
  });
  await assert.rejects(solve(EIGHT, { gaol: "snail" }), /unknown key `gaol`/);
  await assert.rejects(solve(Buffer.from("%PDF-1.7")), PuzzleError);
  await assert.rejects(solve(undefined), PuzzleError);
  await assert.rejects(solve(EIGHT, { max_moves: Number.NaN }), /`max_moves` is NaN/);
});

test("a position plays whole moves or none, and takes them back", async () => {
  const position = await Position.from("1 2 3/4 0 6/7 5 8");
  assert.deepEqual(position.legalMoves().sort(), ["D", "L", "R", "U"]);
  assert.throws(() => position.play("U U"), PuzzleError);
  const start = position.copy();
  assert.equal(position.play("UL")[0].event, "slide");
  assert.deepEqual([position.solved, position.undo(), position.moves], [true, "L", ["U"]]);
  assert.deepEqual(
    [position.cells[2], start.cells[1]],
    [
      ["7", "0", "8"],
      ["4", "0", "6"],
    ],
  );
  assert.deepEqual((await position.solve()).moves, ["L"]);
  const gems = await Position.from("..../11.1", { rules: "panel" });
  assert.deepEqual(
    gems.play("r2c4:L").map(({ event }) => event),
    ["swap", "vanish"],
  );
});

test("searches are cancelled while they run or wait, and later ones go on", async () => {
  const [puzzle, controller] = [await endless(), new AbortController()];
  const options = { method: "optimal", signal: controller.signal, onProgress: () => controller.abort() };
  const outcomes = await Promise.allSettled(Array.from({ length: 6 }, () => solve(puzzle, options)));
  assert.deepEqual(new Set(outcomes.map(({ reason }) => reason?.name)), new Set(["AbortError"]));
  await assert.rejects(solve(EIGHT, options), { name: "AbortError" });
  assert.equal((await solve(EIGHT)).length, 31);
});

test("the types take right calls, and refuse wrong ones", () => {
  write(
    "game.ts",
    `import { Position, solve } from "slidewise";
    const length: number | undefined = (await solve([[1, 2], [0, 3]], { goal: "snail" })).length;
    const moves: string[] = (await Position.from("1 2/0 3")).legalMoves();
    // @ts-expect-error
    await solve("1 2/0 3", { metric: "steps" });`,
  );
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  assert.equal(run(join(ROOT, "node_modules/.bin/tsc"), ...flags, "game.ts"), "");
});

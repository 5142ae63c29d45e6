import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { STARTERS } from "../../crates/slidewise-cli/web/library/starters.js";
import { PROGRAM, testOn, testOnBoth } from "./support/session.js";

const PACK = "name,board\nfirst,1 2/0 3\n<b>second,0 2/1 3\nthird,2 0/1 3";
const results = (app) => app.page.locator(".entry small").allTextContents();

testOnBoth("a file of several puzzles is a pack, with results, progress and Next", async (app) => {
  await app.dropFile("pack.csv", PACK);
  await app.sees("2. <b>second");
  await app.click("Play level 1");
  await app.shows("1 2/empty 3");
  await app.slide("L");
  await app.sees("Perfect");
  await app.click("Next level");
  await app.shows("empty 2/1 3");
  await app.slide("LRUL");
  await app.sees("2 moves more");
  await app.click("Next");
  await app.shows("2 empty/1 3");
  await app.slide("R");
  await app.reaches(1);

  await app.reload();
  await app.dropFile("copy.csv", PACK);
  await app.sees("2 of 3 solved");
  assert.deepEqual(await results(app), ["★ Best 1, optimum 1", "✓ Best 4, optimum 2", "Not solved yet"]);
  await app.page.getByRole("button", { name: "second" }).click();
  await app.sees("2 moves more");
  await app.click("Restart");
  await app.slide("UL");
  await app.sees("Perfect");
  await app.click("Next level");
  await app.shows("empty 2/1 3");
  await app.reaches(1);
  await app.click("Levels");
  await app.sees("★ Best 2, optimum 2");
  await app.click("All packs");
  await app.sees("Traditional");
  assert.equal(await app.page.locator(".entry").count(), Object.keys(STARTERS).length + 1);
});

testOn("file", "a pack's own word for an optimum is not taken", async (app) => {
  const lines = ["1 2/0 3", "0 2/1 3"].map((board) => JSON.stringify({ board, meta: { length: 3 } }));
  await app.dropFile("levels.jsonl", lines.join("\n"));
  await app.click("Play level 1");
  await app.sees("levels.jsonl · 1 of 2");
  await app.slide("DUL");
  await app.sees("2 moves more than the optimum");
});

testOn(
  "file",
  "a pack's bad line is named, and an impossible level is left out of the count",
  async (app) => {
    await app.dropFile(
      "levels.jsonl",
      ["2 1/3 0", "1 1/0 3", "1 2/0 3"].map((board) => JSON.stringify({ board })).join("\n"),
    );
    await app.sees("Skipped puzzle 2");
    await app.click("Play level 1");
    await app.sees("check your copy");
    await app.click("Levels");
    await app.sees("0 of 1 solved");
    await app.sees("Play level 2");
  },
);

testOn("server", "each starter has the optimum that the library gives", async (app) => {
  for (const { optimum, puzzle } of Object.values(STARTERS).flatMap(({ levels }) => levels)) {
    const data = { task: "solve", puzzle: { ...puzzle, method: "optimal" } };
    const { status, length = null } = await (
      await app.page.request.post(`${app.address}api`, { data })
    ).json();
    assert.deepEqual([status, length], [optimum ? "solved" : "unsolvable", optimum], puzzle.board);
  }
});

testOnBoth("the file that `slidewise pack` writes is played", async (app) => {
  const levels = execFileSync(
    PROGRAM,
    "generate tiles --size 3x3 --length 1..20 --count 400 --spread --seed 1".split(" "),
  );
  const pack = execFileSync(PROGRAM, ["pack", "-"], { input: levels, encoding: "utf8", maxBuffer: 1 << 24 });
  assert(pack.length > 2e6);
  await app.dropFile("pack.json", pack);
  await app.sees("0 of 400 solved");
  await app.click("Play level 1");
  await app.slide(JSON.parse(pack)[0].meta.solution.join(""));
  await app.sees("Perfect");
  await app.reload();
  await app.dropFile("pack.json", pack);
  await app.sees("1 of 400 solved");
});

import assert from "node:assert/strict";
import { reversed } from "./support/puzzles.js";
import { PHONE, testOn } from "./support/session.js";

const SIX = "0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12";
const cards = (app) => app.page.locator(".cards .run").allTextContents();
const counts = async (app) => (await app.page.locator(".count").textContent()).split("/").map(Number);

testOn("file", "the cards stand still as keys, inversion and a pace go along them", async (app) => {
  await app.load(SIX);
  await app.turnTo("Follow");
  await app.sees("Proved optimal");
  await app.page.locator(".cards").waitFor();
  await app.press("Space");
  await app.reaches(1);
  assert.deepEqual(await cards(app), ["left", "left", "left", "up", "up", "up"]);
  assert.equal(await app.page.locator(".cards [aria-current=true] small").textContent(), "2");
  await app.page.getByLabel("Invert").check();
  assert.deepEqual(await cards(app), ["right", "right", "right", "down", "down", "down"]);
  await app.press("Space");
  await app.reaches(2);
  await app.page.getByLabel("Pace").selectOption("0.5");
  await app.sees("That was the last move");
});

testOn(
  "file",
  "a tap goes on by a move or a row, nothing else loses the place, and the screen stays awake",
  async (app) => {
    await app.page.addInitScript(() => {
      globalThis.locks = 0;
      navigator.wakeLock.request = async () => {
        globalThis.locks += 1;
        return { release: () => Object.assign(globalThis, { locks: globalThis.locks - 1 }) };
      };
    });
    await app.reload();
    const holds = (count) => app.page.waitForFunction((count) => globalThis.locks === count, count);
    await app.load("8 6 7/2 5 4/3 0 1");
    await app.turnTo("Follow");
    await holds(1);
    await app.page.locator(".cards").tap();
    await app.board.tap();
    await app.reaches(2);
    await app.click("Row of five");
    await app.click("Next");
    await app.click("Next");
    await app.reaches(10);
    const [shown, board] = [await cards(app), await app.rows()];
    const playByHand = () => app.turnTo("Solve").then(() => app.slide("UDLRUL"));
    const solveAgain = async () => {
      await app.turnTo("Solve");
      await app.click("Restart");
      await app.click("Solve");
      await app.sees("Solvable in 31 moves");
    };
    for (const wander of [
      () => app.swipe([1, 0], [1, 1], [1, 2]),
      () => app.turnTo("Review").then(() => holds(0)),
      () => app.turnTo("Lesson").then(() => app.sees("Stage 1 of")),
      () => app.click("Restart").then(playByHand),
      () => app.turnTo("Review").then(solveAgain),
      () => app.reload(),
    ]) {
      await wander();
      await app.turnTo("Follow");
      await app.reaches(10);
      assert.deepEqual([await cards(app), await app.rows()], [shown, board]);
    }
    await holds(1);
  },
  PHONE,
);

testOn("server", "a better solution goes on from behind the cards", async (app) => {
  let isFirst = true;
  await app.page.route("**/api", (route) => {
    const body = route.request().postData();
    const isPoor = isFirst && body.includes('"task":"solve"');
    isFirst &&= !isPoor;
    return route.continue({ postData: isPoor ? body.replace('"auto"', '"human"') : body });
  });
  await app.load(reversed(6));
  await app.page.evaluate(() => {
    globalThis.seen = new Set();
    const note = () => {
      for (const card of document.querySelectorAll(".cards li")) globalThis.seen.add(card.textContent);
    };
    new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
  });
  const asked = app.page.waitForRequest((request) => /"after":\["/.test(request.postData()));
  await app.turnTo("Follow");
  await asked;
  await app.press("Space", "Space");
  await app.reaches(2);
  const data = { task: "solve", puzzle: { board: reversed(6), method: "human" } };
  const { length } = await (await app.page.request.post(`${app.address}api`, { data })).json();
  while ((await counts(app))[1] >= length) await app.page.waitForTimeout(50);
  assert.equal((await counts(app))[0], 2);
  assert.equal(await app.page.evaluate(() => globalThis.seen.size), 10);
  await app.sees("Not proved optimal");
  await app.press("End");
  await app.page.locator(".board.solved").waitFor();
});

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { KLOTSKI } from "./support/puzzles.js";
import { PHONE, testOn, testOnBoth } from "./support/session.js";

/** Waits until the marks have more than so many pixels of the player's white. */
const showsOwn = (app, least) =>
  app.page.waitForFunction((least) => {
    const canvas = document.querySelector(".viewport canvas:last-child");
    const { buffer } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    const count = new Uint32Array(buffer).filter((pixel) => pixel === 0xffffffff).length;
    return count > least && count;
  }, least);

testOnBoth("Klotski's states are all drawn, and one is touched and played from", async (app) => {
  await app.load(KLOTSKI);
  await app.drag([4, 0], [4, 1]);
  await app.turnTo("Explore");
  await app.sees("All 25,955 positions, by moves to the goal. A shortest solution has 81 moves.");
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.click("Save the picture")]);
  assert.equal((await readFile(await download.path())).readUInt32BE(16), 2400);

  const before = await (await showsOwn(app, 0)).jsonValue();
  await app.page.locator(".viewport").click();
  const distance = Number.parseInt(await app.page.getByText(/\d+ moves to go/).textContent(), 10);
  const touched = await app.page.locator(".preview .board p").textContent();
  await app.click("Play from here");
  await app.board.getByText(touched).waitFor({ state: "attached" });
  await showsOwn(app, 2 * before);
  await app.turnTo("Solve");
  await app.click("Solve");
  await app.sees(`Solvable in ${distance} moves`);
});

testOn(
  "file",
  "a large puzzle shows the neighbourhood of the game, by touch and by keys",
  async (app) => {
    await app.load("0 1 2 3/5 6 7 4/9 10 11 8/13 14 15 12");
    await app.turnTo("Explore");
    await app.sees("3,000 positions near this game");
    await app.sees("A shortest solution has 6 moves");
    const viewport = app.page.locator(".viewport");
    const picture = () =>
      viewport
        .locator("canvas")
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    const [whole, { x, y, width }] = [await picture(), await viewport.boundingBox()];
    const session = await app.page.context().newCDPSession(app.page);
    const fingers = (gap) => [-gap, gap].map((aside, id) => ({ id, x: x + width / 2 + aside, y: y + 120 }));
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(20) });
    await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    while ((await picture()) === whole) await app.page.waitForTimeout(50);
    await app.click("Show all");
    assert.equal(await picture(), whole);

    await viewport.focus();
    await app.press("ArrowRight");
    await app.sees(/At most [57] moves to go/);
    await app.press("Enter");
    await app.reaches(1);
  },
  PHONE,
);

testOn("file", "a puzzle with no solution, and one with dead ends, are drawn too", async (app) => {
  await app.load("2 1/3 0");
  await app.turnTo("Explore");
  await app.sees("All 12 positions, by moves from the start. None is the goal.");
  await app.load({ kind: "gems", board: "..1./11#1" });
  await app.turnTo("Explore");
  await app.sees(/A shortest solution has \d swap/);
});

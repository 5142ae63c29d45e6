import assert from "node:assert/strict";
import { NEARLY, reversed } from "./support/puzzles.js";
import { PHONE, SIDEWAYS, testOn } from "./support/session.js";

for (const [name, device] of Object.entries({ upright: PHONE, sideways: SIDEWAYS })) {
  const stays = async (app) => {
    await app.load(NEARLY);
    const [box, page] = [await app.board.boundingBox(), app.page.locator(".page")];
    await app.dropFile("broken.png", "PK", "image/png");
    const notice = await app.page.getByRole("alert").boundingBox();
    assert(notice.x >= box.x + box.width || notice.y >= box.y + box.height);
    const { x, y, width } = await page.boundingBox();
    await app.touch([90, 70, 40, 5].map((down) => ({ x: x + width - 5, y: y + down })));
    await app.page.waitForFunction(() => document.querySelector(".page").scrollTop > 0);
    assert.deepEqual(await app.board.boundingBox(), box);
    await app.shows("1 2 3/4 empty 6/7 5 8");
    await app.click("Dismiss");
  };
  testOn("file", `on a phone held ${name}, neither scrolling nor a notice touches the board`, stays, device);
}

testOn(
  "file",
  "New takes the size that is still being typed",
  async (app) => {
    await app.click("New");
    await app.page.getByRole("textbox", { name: "Columns" }).fill("5");
    // Safari does not move the focus to a button that is tapped.
    await app.page.getByRole("button", { name: "Start" }).last().dispatchEvent("click");
    await app.sees("3x5 tiles");
  },
  PHONE,
);

testOn(
  "file",
  "a double tap on Solve searches, and the progress moves",
  async (app) => {
    await app.load(reversed(6));
    const { x, y } = await app.page.locator(".solving .primary").boundingBox();
    for (const _ of [1, 2]) await app.page.touchscreen.tap(x + 20, y + 20);
    await app.page.waitForFunction(() => document.querySelector(".progress progress").value > 0.05);
    await app.sees("Not proved optimal");
    await app.click("Cancel");
  },
  PHONE,
);

testOn("file", "shortcuts work from a menu, a slider and a number's field", async (app) => {
  await app.load(NEARLY);
  await app.slide("RD");
  await app.reaches(2);
  await app.page.getByLabel("Speed").focus();
  await app.press("z");
  await app.reaches(1);
  await app.page.getByRole("slider").click({ position: { x: 2, y: 10 } });
  await app.reaches(0);
  await app.slide("U");
  await app.shows("1 2 3/4 5 6/7 empty 8");
  await app.press("e");
  await app.click("More rows");
  await app.page.getByRole("textbox", { name: "Rows" }).focus();
  await app.press("z");
  await app.shows("1 2 3/4 empty 6/7 5 8");
});

testOn(
  "file",
  "a picture of 100x100 tiles is one canvas, on which a move repaints its cells",
  async (app) => {
    await app.load(reversed(100));
    await app.click("Picture");
    await app.board.and(app.page.locator(".pictured")).waitFor();
    const pixel = (column) =>
      app.board.locator("canvas").evaluate((canvas, column) => {
        const side = canvas.width / 100;
        return [...canvas.getContext("2d").getImageData((column + 0.5) * side, 99.5 * side, 1, 1).data];
      }, column);
    const [tile, gap] = [await pixel(98), await pixel(99)];
    await app.slide("R");
    await app.reaches(1);
    assert.notDeepEqual(tile, gap);
    assert.deepEqual([await pixel(98), await pixel(99)], [gap, tile]);
    assert.equal(await app.page.locator(".sprite").count(), 0);
  },
);

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { showScreenshots, shuffled } from "./support/pictures.js";
import { PHONE, testOn, testOnBoth } from "./support/session.js";

const EXAMPLE = await readFile(new URL("../../examples/screenshot.png", import.meta.url));
const labels = (app) => app.page.locator(".shot .cells span").allTextContents();
const cell = (app, row, column) =>
  app.page.getByRole("button", { name: new RegExp(`, row ${row}, column ${column}$`) });

async function pasteExample(app) {
  await app.pasteFile("shot.png", EXAMPLE, "image/png");
  await app.sees("Every cell is clear");
}

testOnBoth(
  "a screenshot that is pasted anywhere is read and solved",
  async (app) => {
    await pasteExample(app);
    await app.sees("6x6 blocks in lanes, A to the right edge");
    await app.click("Solve it");
    await app.sees("Proved optimal");
    await app.press("End");
    await app.page.locator(".board.solved").waitFor();
  },
  PHONE,
);

testOn("file", "a tap mends a cell, and a drag mends the grid", async (app) => {
  await pasteExample(app);
  const read = await labels(app);
  const [row, column] = [Math.floor(read.indexOf("") / 6) + 1, (read.indexOf("") % 6) + 1];
  await cell(app, row, column).click();
  await app.click("A");
  await app.sees("Not yet a puzzle");
  await app.click("wall");
  await app.sees("Every cell is clear");
  assert.deepEqual(await labels(app), read.with(read.indexOf(""), "#"));

  const corner = app.page.getByRole("button", { name: "bottom right corner" });
  const [from, side] = [await corner.boundingBox(), (await cell(app, 1, 1).boundingBox()).width];
  await corner.hover();
  await app.page.mouse.down();
  await app.page.mouse.move(from.x + from.width / 2 - side, from.y + from.height / 2, { steps: 3 });
  await app.page.mouse.up();
  await cell(app, 6, 6).waitFor();
  await app.type("Columns", 5);
  await app.page.waitForFunction(() => document.querySelectorAll(".shot .cells button").length === 30);
  const target = (cells, columns) =>
    cells.slice(2 * columns, 2 * columns + 5).map((label) => label[0] === "A");
  assert.deepEqual(target(await labels(app), 5), target(read, 6));
});

testOnBoth("picture tiles are solved from two screenshots of different scale and quality", async (app) => {
  const homes = shuffled(5, 120, 11);
  await showScreenshots(app, homes);
  const numbers = homes.map((home) => (home === 24 ? "" : `${home + 1}`));
  const read = async () => (await labels(app)).map((label) => label.replace("?", ""));
  assert.deepEqual(await read(), numbers);

  await cell(app, 1, 1).click();
  await app.click(numbers[1]);
  await cell(app, 1, 1).getByText(numbers[1], { exact: true }).waitFor();
  assert.deepEqual((await read()).slice(0, 2), [numbers[1], numbers[0]]);
  await app.click(numbers[0]);
  await app.click("Solve it");
  await app.sees(/Solvable in \d+ moves/);
  assert.equal((await app.rows()).flat().join().replace("empty", ""), numbers.join());
  assert.equal(await app.page.locator(".cards li").count(), 10);
  await app.click("To the end");
  await app.page.locator(".board.solved").waitFor();
});

testOn("server", "a server on another machine gets no picture unasked", async (app) => {
  const [elsewhere, sent] = ["http://puzzles.test/", []];
  const page = await app.page.context().newPage();
  await page.route(`${elsewhere}**`, async (route) => {
    const [request, { origin }] = [route.request(), new URL(app.address)];
    sent.push(request.postData()?.includes("data:image"));
    const url = request.url().replace(elsewhere, app.address);
    await route.fulfill({ response: await route.fetch({ url, headers: { ...request.headers(), origin } }) });
  });
  const remote = new app.constructor(page, elsewhere);
  await remote.open();
  await remote.pasteFile("shot.png", EXAMPLE, "image/png");
  await remote.sees("Default picture");
  await remote.click("Screenshots");
  await remote.pasteFile("shot.png", EXAMPLE, "image/png");
  await remote.sees("The picture has not left this device");
  assert(!sent.includes(true));
  await remote.click("Send it to puzzles.test");
  await remote.sees("Every cell is clear");
  assert(sent.includes(true));
});

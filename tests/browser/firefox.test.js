// The main jobs in a second browser. Playwright drives only a Firefox of its own, so this has Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { ADDRESSES, onPath } from "./support/session.js";

const LINK = `#puzzle=${encodeURIComponent("1 2 3/4 0 6/7 5 8")}`;

for (const transport of ["server", "site"]) {
  test(`Firefox plays, keeps, solves and explores a game (${transport})`, async (context) => {
    const executablePath = process.env.FIREFOX ?? onPath("firefox", "firefox-esr");
    assert(executablePath, "install Firefox, or name it in FIREFOX");
    const browser = await launch({
      browser: "firefox",
      executablePath,
      defaultViewport: { width: 1280, height: 800 },
    });
    context.after(() => browser.close());
    const [page, faults] = [await browser.newPage(), []];
    page.setDefaultTimeout(60_000);
    page.on("pageerror", (error) => faults.push(error.message));
    const sees = (text) => page.waitForSelector(`::-p-text("${text}")`, { visible: true });
    const click = (name) => page.locator(`::-p-xpath(//*[@class="side"]//button[.="${name}"])`).click();

    await page.goto((await ADDRESSES[transport]()) + LINK);
    await sees("Shared puzzle");
    const { x, y, width } = await (await page.$(".stage .surface")).boundingBox();
    await page.mouse.click(x + width / 6, y + width / 2);
    await sees("Row 2: empty, 4, 6.");
    await page.reload();
    await sees("Row 2: empty, 4, 6.");
    await click("Explore");
    await sees("A shortest solution has 2 moves");
    await click("Follow");
    await sees("Solvable in 3 moves");
    await click("Row of five");
    await page.keyboard.press(" ");
    await sees("That was the last move");
    assert.deepEqual([faults, await page.$$eval("[role=alert]", (alerts) => alerts.length)], [[], 0]);
  });
}

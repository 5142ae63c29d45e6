// Visits every screen. With SCREENSHOTS set to a folder, it also saves a picture of each there.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { DESKTOP, PHONE, testOn } from "./support/session.js";
import { SCREENS } from "./support/tour.js";

async function faultsOf(page) {
  await page.evaluate(axe.source);
  // To preload the styles, axe would inline them, which the server's content policy forbids.
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  return width > page.viewportSize().width ? [...faults, "the page is wider than the screen"] : faults;
}

for (const [transport, size, colorScheme] of [
  ["server", "desktop", "light"],
  ["server", "phone", "dark"],
  ["file", "desktop", "dark"],
  ["file", "phone", "light"],
]) {
  const device = { ...(size === "phone" ? PHONE : DESKTOP), colorScheme, reducedMotion: "reduce" };
  const tour = async (app) => {
    const [{ page }, faults] = [app, []];
    for (const [name, visit] of Object.entries(SCREENS)) {
      await visit(app);
      const hasDialog = (await page.getByRole("dialog").count()) > 0;
      if (process.env.SCREENSHOTS) {
        const path = join(process.env.SCREENSHOTS, `${size}-${colorScheme}-${name}.png`);
        await page.screenshot({ path, fullPage: !hasDialog });
      }
      faults.push(...(await faultsOf(page)).map((fault) => `${name}: ${fault}`));
      if (hasDialog) await app.close();
    }
    assert.deepEqual(faults, []);
  };
  testOn(transport, `axe finds nothing serious on a ${size} in ${colorScheme}`, tour, device);
}

for (const [reducedMotion, duration] of Object.entries({ reduce: "0s", "no-preference": "0.15s" })) {
  const slide = async ({ page }) => {
    const actual = await page
      .locator(".sprite")
      .first()
      .evaluate((tile) => getComputedStyle(tile).transitionDuration);
    assert.equal(actual, duration);
  };
  testOn("file", `a slide takes ${duration} where the wish for motion is ${reducedMotion}`, slide, {
    ...DESKTOP,
    reducedMotion,
  });
}

// Visits every screen. With SCREENSHOTS set to a folder, it also saves a picture of each there.

import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";
import { DESKTOP, PHONE, SIDEWAYS, testOn } from "./support/session.js";
import { SCREENS } from "./support/tour.js";

async function faultsOf(page) {
  await page.evaluate(axe.source);
  // To preload the styles, axe would inline them, which the server's content policy forbids.
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ preload: false, resultTypes: ["violations"] }),
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const faults = serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  return [...faults, ...(await page.evaluate(misplaced))];
}

/** Only the side scrolls, so all else must be in sight. */
function misplaced() {
  const parts = "#bar button, .toolbar button, .stage > *, .side > .tabs button, .playback, #notices";
  const isOut = ({ left, top, right, bottom }) =>
    left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
  const [root, side] = [document.documentElement, document.querySelector(".page")];
  return [
    ...[...document.querySelectorAll(parts)]
      .filter((part) => !part.closest("dialog") && isOut(part.getBoundingClientRect()))
      .map((part) => `off the screen: ${part.outerHTML.slice(0, 80)}`),
    ...(root.scrollWidth > screen.width || root.scrollHeight > screen.height ? ["the page scrolls"] : []),
    ...(side.scrollWidth > side.clientWidth ? ["the side is too wide"] : []),
  ];
}

for (const [transport, size, colorScheme] of [
  ["server", "desktop", "light"],
  ["server", "phone", "dark"],
  ["server", "sideways", "light"],
  ["file", "desktop", "dark"],
  ["file", "phone", "light"],
  ["file", "sideways", "dark"],
]) {
  const device = {
    ...{ desktop: DESKTOP, phone: PHONE, sideways: SIDEWAYS }[size],
    colorScheme,
    reducedMotion: "reduce",
  };
  const tour = async (app) => {
    const [{ page }, faults] = [app, []];
    for (const [name, visit] of Object.entries(SCREENS)) {
      await visit(app);
      const hasDialog = (await page.getByRole("dialog").count()) > 0;
      if (process.env.SCREENSHOTS) {
        await page.waitForTimeout(400);
        const path = join(process.env.SCREENSHOTS, `${size}-${colorScheme}-${name}.png`);
        await page.screenshot({ path });
      }
      faults.push(...(await faultsOf(page)).map((fault) => `${name}: ${fault}`));
      if (hasDialog) await app.close();
    }
    assert.deepEqual(faults, []);
  };
  testOn(transport, `axe finds nothing serious, and all is in sight: ${size}, ${colorScheme}`, tour, device);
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

// The static site as an installed app.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { NEARLY } from "./support/puzzles.js";
import { testOn } from "./support/session.js";

const SCREENSHOT = await readFile(new URL("../../examples/screenshot.png", import.meta.url));

async function goOffline({ page }) {
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.context().route("**", (route) => route.abort());
}

testOn("site", "it can be installed, and works offline after one visit", async (app) => {
  const session = await app.page.context().newCDPSession(app.page);
  await goOffline(app);
  const { errors, data } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).display], [[], "standalone"]);
  const again = await app.anotherTab();
  await again.page.locator(".stage .pictured").waitFor();
  await again.load(NEARLY);
  await again.click("Solve");
  await again.sees("Solvable in 2 moves");
});

testOn("site", "a shared screenshot and a shared file are taken, offline", async (app) => {
  const { share_target } = await (await app.page.request.get(`${app.address}manifest.webmanifest`)).json();
  await goOffline(app);
  const share = async (file) => {
    await app.page.evaluate(({ action, method, enctype, params }) => {
      const form = Object.assign(document.createElement("form"), { id: "sharing", action, method, enctype });
      form.append(
        Object.assign(document.createElement("input"), { type: "file", name: params.files[0].name }),
      );
      document.body.append(form);
    }, share_target);
    await app.page.locator("#sharing input").setInputFiles(file);
    await app.page.locator("#sharing").evaluate((form) => form.submit());
  };
  await share({ name: "shot.png", mimeType: "image/png", buffer: SCREENSHOT });
  await app.sees("Every cell is clear");
  await share({ name: "board.txt", mimeType: "text/plain", buffer: Buffer.from(NEARLY) });
  await app.shows("1 2 3/4 empty 6/7 5 8");
});

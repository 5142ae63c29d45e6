// A server that is lost, busy or slow.

import assert from "node:assert/strict";
import { NEARLY } from "./support/puzzles.js";
import { testOn } from "./support/session.js";

const FAILURES = {
  "does not answer": (route) => route.abort(),
  "is busy": (route) => route.fulfill({ status: 503, json: { status: "invalid", error: "try again" } }),
};

for (const [words, fail] of Object.entries(FAILURES)) {
  testOn("server", `a reload while the server ${words} keeps the game`, async (app) => {
    await app.load(NEARLY, "mine");
    await app.slide("R");
    await app.reaches(1);
    await app.page.route("**/api", fail);
    await app.page.reload();
    await app.sees(`The server ${words}`);
    await app.sees("Loading");
    await app.page.unroute("**/api");
    await app.shows("1 2 3/empty 4 6/7 5 8");
    await app.misses("The server");
  });

  testOn("server", `the editor and the lesson go on by themselves after the server ${words}`, async (app) => {
    await app.load(NEARLY);
    for (const [begin, outcome] of [
      [() => app.turnTo("Lesson"), "Stage 1 of"],
      [() => app.click("Edit"), "Solvable in 2 moves"],
    ]) {
      await app.page.route("**/api", fail);
      await begin();
      await app.sees(`The server ${words}`);
      assert.doesNotMatch(await app.page.locator("body").innerText(), /Not a puzzle|no lesson/);
      await app.page.unroute("**/api");
      await app.sees(outcome);
      await app.misses("The server");
    }
  });
}

testOn("server", "moves that wait for a slow server are all made, in order", async (app) => {
  await app.load(NEARLY);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await app.page.route("**/api", (route) => held.then(() => route.continue()));
  await app.slide("RD");
  await app.press("z");
  await app.slide("U");
  await app.sees("Waiting for the server");
  release();
  await app.shows("1 2 3/7 4 6/empty 5 8");
  await app.reaches(2);
  await app.misses("Waiting for the server");
});

for (const [transport, file] of [
  ["server", "play/screen.js"],
  ["site", "engine.bin"],
]) {
  const recover = async (app) => {
    await app.page.route(`**/${file}`, (route) => route.abort());
    await app.page.reload();
    await app.sees("could not be loaded");
    await app.page.unroute(`**/${file}`);
    await app.sees("Tiles · medium");
    await app.misses("could not be loaded");
  };
  testOn(transport, `a page that misses ${file} says so, and loads when it can`, recover, {
    serviceWorkers: "block",
  });
}

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser } from "../browser/support/session.js";
import { ROOT, run, write } from "./project.js";

test("a bundle with no settings solves, plays and cancels in a browser", async () => {
  write(
    "game.js",
    `import { generate, Position, solve } from "slidewise";
    globalThis.play = async () => {
      const { puzzles } = await generate("tiles", { size: "7x7" });
      const search = solve(puzzles[0], { method: "optimal", signal: AbortSignal.timeout(100) }).catch((error) => error.name);
      const position = await Position.from("8 6 7/2 5 4/3 0 1");
      position.play((await position.solve()).moves);
      return [await search, position.moves.length, position.solved];
    };`,
  );
  run(
    join(ROOT, "node_modules/.bin/esbuild"),
    "game.js",
    "--bundle",
    "--outfile=bundle.js",
    "--log-level=warning",
  );
  const page = await (await browser()).newPage();
  await page.goto(pathToFileURL(write("index.html", '<script src="bundle.js"></script>')).href);
  assert.deepEqual(await page.evaluate("play()"), ["TimeoutError", 31, true]);
});

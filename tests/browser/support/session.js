// Starts Chromium and the app, and runs each test on both transports.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { App } from "./app.js";

const TARGET = new URL("../../../target/", import.meta.url);
export const PROGRAM = process.env.SLIDEWISE ?? fileURLToPath(new URL("debug/slidewise", TARGET));
const NO_BACKGROUND_TRAFFIC = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...PHONE, viewport: { width: 740, height: 360 } };

const cleanUps = [];
after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

function lazily(make) {
  let made;
  return () => {
    made ??= make();
    return made;
  };
}

export const onPath = (...names) =>
  names
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);

export const browser = lazily(async () => {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome");
  assert(executablePath, "install Chromium, or name it in CHROMIUM");
  const launched = await chromium.launch({ executablePath, args: NO_BACKGROUND_TRAFFIC });
  cleanUps.push(() => launched.close());
  return launched;
});

export const ADDRESSES = {
  server: lazily(async () => {
    const cache = mkdtempSync(join(tmpdir(), "slidewise-"));
    const server = spawn(PROGRAM, ["serve", "--port", "0", "--json"], {
      env: { ...process.env, SLIDEWISE_CACHE: cache },
      stdio: ["ignore", "pipe", "inherit"],
    });
    cleanUps.push(async () => {
      server.kill();
      await once(server, "exit");
      rmSync(cache, { recursive: true });
    });
    const [line] = await once(createInterface(server.stdout), "line");
    return JSON.parse(line).url;
  }),
  file: () => new URL("site/slidewise.html", TARGET).href,
  site: lazily(async () => {
    const types = { html: "text/html", css: "text/css", js: "text/javascript", svg: "image/svg+xml" };
    const host = createServer(({ url }, response) => {
      const name = basename(url) || "index.html";
      const file = new URL(`site/${name}`, TARGET);
      if (!existsSync(file)) return response.writeHead(404).end();
      response.setHeader("Content-Type", types[name.split(".").at(-1)] ?? "application/octet-stream");
      response.end(readFileSync(file));
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    cleanUps.push(() => host.close());
    return `http://127.0.0.1:${host.address().port}/`;
  }),
};

/** A test in a fresh profile, which also fails on a script error or a request to another host. */
export function testOn(transport, name, body, device = DESKTOP) {
  test(`${name} (${transport})`, async () => {
    const address = await ADDRESSES[transport]();
    const context = await (await browser()).newContext({ ...device, offline: transport === "file" });
    const [page, faults] = [await context.newPage(), []];
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    page.on("request", (request) => {
      const url = request.url();
      if (url.startsWith("http") && !url.startsWith(address)) faults.push(`a request for ${url}`);
    });
    try {
      const app = new App(page, address);
      await app.open();
      await body(app);
      assert.deepEqual([...faults, ...(await page.getByRole("alert").allTextContents())], []);
    } catch (error) {
      const shown = await page.locator("body").innerText();
      throw new Error(
        [
          error.message,
          ...new Set(faults),
          `the page shows: ${shown.replaceAll("\n", " ").slice(0, 1500)}`,
        ].join("\n"),
        { cause: error },
      );
    } finally {
      await context.close();
    }
  });
}

export function testOnBoth(name, body, device) {
  for (const transport of ["server", "file"]) testOn(transport, name, body, device);
}

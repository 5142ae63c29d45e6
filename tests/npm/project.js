// A project outside the checkout, with the package of `cargo xtask dist` installed.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const PROJECT = mkdtempSync(join(tmpdir(), "slidewise-"));
after(() => rmSync(PROJECT, { recursive: true }));

export const run = (program, ...args) =>
  execFileSync(program, args, { cwd: PROJECT, encoding: "utf8", timeout: 120_000 });

export function write(name, text) {
  writeFileSync(join(PROJECT, name), text);
  return join(PROJECT, name);
}

const dist = join(ROOT, "target/dist");
write("package.json", '{"type": "module"}');
run(
  "npm",
  "install",
  "--offline",
  "--no-audit",
  "--no-fund",
  join(
    dist,
    readdirSync(dist).find((name) => name.endsWith(".tgz")),
  ),
);

// Drives the app as a user would.

import { readFile } from "node:fs/promises";

export const KEYS = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
const IN_MENU = ["Saved", "Import", "Export", "Light or dark", "Help"];

export class App {
  constructor(page, address) {
    this.page = page;
    this.address = address;
    this.board = page.locator(".stage > .board");
  }

  async open(address = this.address) {
    await this.page.goto(address);
    await this.page.locator(".screen").waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.page.locator(".screen").waitFor();
  }

  /** A button of the open dialog, or else of the page. */
  async click(name) {
    const dialog = this.page.getByRole("dialog");
    const scope = (await dialog.count()) ? dialog : this.page;
    const more = this.page.getByRole("button", { name: "More", exact: true });
    if (scope === this.page && IN_MENU.includes(name) && (await more.isVisible())) await more.click();
    await scope.getByRole("button", { name, exact: true }).last().click();
  }

  /** A tab of the bar, or of the tools. */
  async turnTo(name) {
    const tab = this.page.locator(".tabs").getByRole("button", { name, exact: true });
    await tab.click();
    await tab.and(this.page.locator("[aria-pressed=true]")).waitFor();
  }

  /** Another tab of the same profile. */
  async anotherTab() {
    const other = new App(await this.page.context().newPage(), this.address);
    await other.open();
    return other;
  }

  /** Opens an entry of Saved. */
  async reopen(text) {
    await this.click("Saved");
    await this.page.locator("button.entry").filter({ hasText: text }).first().click();
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** Slides tiles by the arrow keys, as in `LUR`. */
  slide(moves) {
    return this.press(...[...moves].map((move) => KEYS[move]));
  }

  async type(label, text) {
    await this.page.getByRole("textbox", { name: label }).fill(`${text}`);
    await this.press("Tab");
  }

  /** Waits until a text is out of sight. */
  misses(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor({ state: "hidden" });
  }

  /** Waits for a text that is in sight. */
  sees(text) {
    return this.page.getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits until this many moves have been made. */
  reaches(move) {
    return this.page.locator(".count", { hasText: new RegExp(`^${move} /`) }).waitFor({ state: "attached" });
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The board as a screen reader hears it, in rows of names. */
  async rows() {
    const text = await this.board.locator("p").textContent();
    return [...text.matchAll(/Row \d+: (.*?)\.(?= Row|$)/g)].map(([, row]) => row.split(", "));
  }

  /** Waits for the board, written as in `A A empty/B C empty`. */
  shows(board) {
    const rows = board.split("/").map((row, index) => `Row ${index + 1}: ${row.replaceAll(" ", ", ")}.`);
    return this.board.getByText(rows.join(" "), { exact: true }).waitFor({ state: "attached" });
  }

  /** The centres of cells, each given as row and column from 0. */
  async centres(cells) {
    await this.board.scrollIntoViewIfNeeded();
    const [box, rows] = [await this.board.locator(".surface").boundingBox(), await this.rows()];
    const side = box.height / rows.length;
    return cells.map(([row, column]) => ({
      x: box.x + (column + 0.5) * side,
      y: box.y + (row + 0.5) * side,
    }));
  }

  /** Drags the mouse through cells; or with one cell, clicks it. */
  async drag(...cells) {
    const [first, ...rest] = await this.centres(cells);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y, { steps: 3 });
    await this.page.mouse.up();
  }

  /** The same with a finger. */
  async swipe(...cells) {
    await this.touch(await this.centres(cells));
  }

  async touch(points) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, point] of points.entries()) {
      await session.send("Input.dispatchTouchEvent", {
        type: index ? "touchMove" : "touchStart",
        touchPoints: [point],
      });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  dropFile(name, contents, type = "") {
    return this.#transfer("drop", { name, type, data: Buffer.from(contents).toString("base64") });
  }

  pasteFile(name, contents, type) {
    return this.#transfer("paste", { name, type, data: contents.toString("base64") });
  }

  paste(text) {
    return this.#transfer("paste", { text });
  }

  /** Drops a puzzle, and waits until it is the game. */
  async load(puzzle, name = `puzzle ${performance.now()}`) {
    await this.dropFile(name, typeof puzzle === "string" ? puzzle : JSON.stringify(puzzle));
    await this.page.getByRole("heading", { name }).waitFor();
  }

  /** The file that Export gives. */
  async exported(format) {
    await this.click("Export");
    await this.page.getByRole("dialog").waitFor();
    await this.click(format);
    const beginning = { JSON: '{\n  "', UNBLOCK: '{"nrow"', Text: "kind: ", Link: this.address }[format];
    await this.page.waitForFunction(
      (text) => document.querySelector("textarea").value.startsWith(text),
      beginning,
    );
    let text = await this.page.locator("textarea").inputValue();
    if (format !== "Link") {
      const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("Download")]);
      text = await readFile(await download.path(), "utf8");
    }
    await this.close();
    return text;
  }

  async close() {
    await this.click("Close");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  #transfer(kind, payload) {
    return this.page.evaluate(
      ([kind, { text, name, type, data }]) => {
        const transfer = new DataTransfer();
        if (text) transfer.setData("text/plain", text);
        else
          transfer.items.add(
            new File([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], name, { type }),
          );
        const options = { bubbles: true, cancelable: true, dataTransfer: transfer, clipboardData: transfer };
        document.body.dispatchEvent(
          kind === "drop" ? new DragEvent(kind, options) : new ClipboardEvent(kind, options),
        );
      },
      [kind, payload],
    );
  }
}

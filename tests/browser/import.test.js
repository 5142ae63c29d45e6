import assert from "node:assert/strict";
import { testOn, testOnBoth } from "./support/session.js";

testOnBoth("files and pasted text are read as the command line reads them", async (app) => {
  await app.dropFile("sheet.csv", Buffer.from("\ufeff1;2;3\r\n4;;5\r\n", "utf16le"));
  await app.shows("1 2 3/4 empty 5");
  await app.paste("[[1, 0], [3, 2]]");
  await app.shows("1 empty/3 2");
  await app.paste("1 2 3 4 5 6 7 8 9 10 0 11");
  await app.sees("Fill in Size");
  await app.page.getByLabel("Size").fill("3x4");
  await app.click("Import");
  await app.shows("1 2 3 4/5 6 7 8/9 10 empty 11");
});

testOnBoth("a bad file shows its error and leaves the work as it was", async (app) => {
  await app.load("1 2 3/4 0 6/7 5 8");
  await app.press("ArrowUp");
  await app.reaches(1);
  await app.dropFile("typo.txt", "1 2 3\n4 5 5\n7 8 0");
  await app.sees("line 2, column 5: 5 is repeated");
  await app.close();
  for (const [name, type, error] of [
    ["broken.png", "image/png", "damaged"],
    ["book.xlsx", "", "workbook"],
  ]) {
    await app.dropFile(name, "PK\x03\x04", type);
    await app.page.getByRole("alert").filter({ hasText: name }).getByText(error).waitFor();
    await app.click("Dismiss");
  }
  await app.shows("1 2 3/4 5 6/7 empty 8");
  await app.reaches(1);
});

testOnBoth("labels with markup stay text, in play and in the editor", async (app) => {
  const rows = [
    ["<b>x", "a&b"],
    ["_", "it's"],
  ];
  await app.load({ kind: "tiles", board: rows, goal: [rows[0], rows[1].toReversed()] }, "<i>name");
  await app.shows("<b>x a&b/empty it's");
  assert.equal(await app.page.locator(".board b, h2 i").count(), 0);
  await app.click("Edit");
  await app.sees("Solvable in 1 move");
});

testOnBoth("a quest board's digits are shown as wildcards", async (app) => {
  await app.load({ kind: "gems", board: "..../rr.2", rules: "quest" });
  await app.page.locator(".board .gem.wildcard").first().waitFor();
});

testOnBoth("long numbers in id and meta outlast a reload, an export and a link", async (app) => {
  const numbers = ["9007199254740993", "0.12345678901234567890123"];
  await app.load(`{"id": ${numbers[0]}, "board": "1 2/0 3", "meta": [${numbers[1]}]}`);
  await app.reload();
  for (const format of ["JSON", "Link"]) {
    const text = await app.exported(format);
    for (const number of numbers) assert.ok(text.includes(number) && !text.includes("digits"), text);
  }
});

testOnBoth("another program's file is read, and what was assumed is said once", async (app) => {
  await app.dropFile("scramble.txt", "3x3\nR2 D");
  await app.shows("1 2 3/empty 5 6/4 7 8");
  await app.sees("Read as a scramble");
  assert.equal(await app.page.getByText("as a scramble").count(), 1);
});

testOn("file", "a spreadsheet's empty cells and rows are kept", async (app) => {
  await app.paste(
    ["\t\tB\t\t\t", "\t\tB\t\t\t", "A\tA\tB\t\t\t", ...Array(3).fill("\t\t\t\t\t"), ""].join("\r\n"),
  );
  await app.sees("6x6 blocks");
  await app.click("Solve");
  await app.sees("Solvable in 2 moves");
});

testOn("file", "a chosen file takes the dialog's goal", async (app) => {
  await app.click("Import");
  await app.type("Goal", "blank-first");
  const file = { name: "first.txt", mimeType: "text/plain", buffer: Buffer.from("1 0 2\n3 4 5\n6 7 8") };
  await app.page.locator("dialog input[type=file]").setInputFiles(file);
  await app.sees("with the gap first");
  await app.click("Solve");
  await app.sees("Solvable in 1 move");
});

testOn("file", "an error points to the dialog's own fields", async (app) => {
  await app.paste("AA..../....../CC..../....../....../......");
  await app.sees("in Target");
  await app.type("Target", "C");
  await app.click("Import");
  await app.sees("Slide the red block, C, to the right edge");
});

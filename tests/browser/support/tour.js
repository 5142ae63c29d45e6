// The way to each screen of the app, from any other.

import { KEYS } from "./app.js";
import { showScreenshots, shuffled } from "./pictures.js";

const FIFTEEN = "2 6 3 4/5 1 7 8/9 14 0 11/13 15 10 12";
const TRAFFIC = ".BCCCD/.BEEFD/AAGHF./IIGH.#/JKK.LL/J#....";

/** The Play screen's own tab, and not the button that plays the moves. */
const turnTo = (app, name) => app.page.getByRole("navigation").getByRole("button", { name }).click();

async function load(app, puzzle, name) {
  await turnTo(app, "Play");
  await app.load(puzzle, name);
}

async function edit(app, puzzle, verdict) {
  await turnTo(app, "Build");
  await app.paste(JSON.stringify(puzzle));
  await app.sees(verdict);
}

const dialog = (name) => async (app) => {
  await app.click(name);
  await app.page.getByRole("dialog").waitFor();
};

export const SCREENS = {
  opening: (app) => app.page.locator(".board[style*=blob]").waitFor(),
  async win(app) {
    await load(app, "1 2 3/4 0 6/7 5 8", "Nearly there");
    await app.press(...[..."RLUL"].map((move) => KEYS[move]));
    await app.sees("2 moves more than the optimum");
  },
  async review(app) {
    await load(app, FIFTEEN, "Fifteen");
    await app.press(...[..."RULDLURDDLUR"].map((move) => KEYS[move]));
    await app.reaches(12);
    await app.click("Review");
    await app.page.locator(".chart").waitFor();
  },
  async lesson(app) {
    await load(app, FIFTEEN, "Fifteen tiles");

    await app.click("Lesson");
    await app.sees("Stage 1 of");
  },
  async solution(app) {
    await load(app, "BAAC/BAAC/DEEF/DGHF/I..J", "Klotski");
    await app.click("Solve");
    await app.sees("Solvable in 81 moves");
    await app.press("y", "y", "y");
    await app.reaches(3);
    await app.click("Hint");
    await app.sees("78 moves away");
  },
  async follow(app) {
    await load(app, TRAFFIC, "Traffic");
    await app.click("Follow");
    await app.sees("Proved optimal");
  },
  async gems(app) {
    await load(app, { kind: "gems", board: "..5.../.41.../.653../.153#./46442./162322" }, "Gems");
  },
  goal: (app) =>
    load(app, { board: "RATE/YOUR/MIND/PLA_", goal: "RATE/YOUR/MIND/PAL_" }, "Rate Your Mind Pal"),
  buildBlocks: (app) =>
    edit(
      app,
      {
        board: "AA.B.C/A..B../##--##/.D..../.D..E.",
        goal: "....../....../....../..AA../..A...",
        fixed: ["E"],
      },
      "Solvable in",
    ),
  buildTiles: (app) => edit(app, { board: "1 2 3/4 5 6/8 7 0" }, "Unsolvable"),
  buildGems: (app) =>
    edit(
      app,
      { kind: "gems", board: "....../.2..../.122#./1211#.", rules: "panel" },
      /Solvable in|Unsolvable/,
    ),
  noScreenshots: (app) => app.click("Screenshots"),
  screenshots: (app) => showScreenshots(app, shuffled(5, 200, 7)),
  mending: (app) => app.page.getByRole("button", { name: "row 2, column 2" }).click(),
  new: dialog("New"),
  library: dialog("Library"),
  async import(app) {
    await app.dropFile("notes.txt", "1 2 3\n4 5 5\n7 8 0");
    await app.sees("cannot be read");
  },
  export: dialog("Export"),
  help: dialog("Help"),
};

// The way to each screen of the app, from any other.

import { showScreenshots, shuffled } from "./pictures.js";

const FIFTEEN = "2 6 3 4/5 1 7 8/9 14 0 11/13 15 10 12";
const TRAFFIC = ".BCCCD/.BEEFD/AAGHF./IIGH.#/JKK.LL/J#....";

async function load(app, puzzle, name) {
  await app.turnTo("Play");
  await app.load(puzzle, name);
}

async function edit(app, puzzle, verdict) {
  await app.turnTo("Build");
  await app.paste(JSON.stringify(puzzle));
  await app.sees(verdict);
}

const dialog = (name) => async (app) => {
  await app.click(name);
  await app.page.getByRole("dialog").waitFor();
};

export const SCREENS = {
  opening: (app) => app.page.locator(".stage .board[style*=blob]").waitFor(),
  async win(app) {
    await load(app, "1 2 3/4 0 6/7 5 8", "Nearly there");
    await app.slide("RLUL");
    await app.sees("2 moves more than the optimum");
  },
  async review(app) {
    await load(app, FIFTEEN, "Fifteen");
    await app.slide("RULDLURDDLUR");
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
  async explore(app) {
    await app.click("Explore");
    await app.sees("All 25,955 positions");
  },
  async touchedState(app) {
    await app.page.locator(".viewport").click();
    await app.sees("Play from here");
  },
  async follow(app) {
    await load(app, TRAFFIC, "Traffic");
    await app.click("Follow");
    await app.sees("Proved optimal");
    await app.click("Next");
    await app.reaches(1);
  },
  magic: (app) => load(app, { board: FIFTEEN, goal: "magic", max_moves: 60 }, "Magic"),
  async impossible(app) {
    await load(app, "1 2 3/4 5 6/8 7 0", "Toy");
    await app.sees("check your copy");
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
  async levels(app) {
    await app.click("Library");
    await app.page.getByRole("button", { name: "Rush Hour" }).click();
    await app.sees("Play level 1");
  },
  saved: dialog("Saved"),
  async import(app) {
    await app.dropFile("notes.txt", "1 2 3\n4 5 5\n7 8 0");
    await app.sees("cannot be read");
  },
  export: dialog("Export"),
  help: dialog("Help"),
  async level(app) {
    await app.click("Library");
    await app.page.getByRole("button", { name: "Klotski" }).click();
    await app.click("Play level 1");
    await app.sees("Klotski · 1 of 24");
  },
};

// Brings in saves of format version 1, which were entries of the local storage.

/** @import {Game} from "./game.js" */
/** @import {Store} from "./store.js" */
import { parse } from "../engine/json.js";
import { agreement, newGame, solutionOf } from "./game.js";

/** @param {string} name */
function entry(name) {
  try {
    const { version, value } = parse(localStorage.getItem(`slidewise.${name}`) ?? "{}");
    return version === 1 ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {any} old @returns {Game} */
function gameOf({ puzzle, origin, played, plan, cursor, wasHelped, elapsed }) {
  const place = plan ? played.length : Math.min(cursor, played.length);
  const game = newGame(puzzle, { ...origin, title: String(origin?.title) });
  const lines = [{ ...game.lines[0], moves: played, place, elapsed }];
  const solution = plan && { ...solutionOf(plan, agreement(played, plan), 0), place: cursor };
  return {
    ...game,
    lines: solution ? [solution, ...lines] : lines,
    mode: solution ? "solution" : "own",
    wasHelped,
    isPictured: entry("look")?.brought,
    picture: entry("borrowed"),
  };
}

/** An entry is removed only once its new form is stored, and one that cannot be read stays. @param {Store} store */
export function migrate(store) {
  const moved = ["look", "inverted"].filter((name) => entry(name) !== undefined);
  for (const name of moved) store.set(name, entry(name));
  const [picture, game, editor, screen] = ["picture", "game", "editor", "screen"].map(entry);
  if (picture) {
    store.add("picture", picture);
    store.set("ownPicture", true);
    moved.push("picture");
  }
  if (game?.puzzle && Array.isArray(game.played)) {
    store.add("game", gameOf(game));
    moved.push("game", "borrowed");
  }
  if (editor?.drafts) {
    const drafts = Object.values(editor.drafts).filter((draft) => Array.isArray(draft?.cells));
    for (const draft of drafts) store.add(draft.kind, draft);
    store.show({ draft: editor.kind });
    moved.push("editor");
  }
  if (screen) {
    store.show({ screen });
    moved.push("screen");
  }
  store.saved().then(() => {
    for (const name of moved) localStorage.removeItem(`slidewise.${name}`);
  });
}

/** @import {Puzzle} from "../engine/types.js" */
import { Refusal } from "../engine/engine.js";
import { button, field, filePicker, menu, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, set } from "../ui/dom.js";
import { messageOf } from "../ui/notices.js";
import { Verdict } from "../ui/verdict.js";
import { inScreenWords, sentence } from "../ui/words.js";

/** @type {import("../ui/controls.js").Options} */
const KINDS = [
  ["", "Any"],
  ["tiles", "Tiles"],
  ["blocks", "Blocks"],
  ["gems", "Gems"],
];
/** Each remedy, in terms of the dialog's fields. @type {Record<string, string>} */
const ADVICE = {
  kind: "Choose its Kind.",
  size: "Fill in Size, or end each row with /.",
  goal: "If that is meant, write the solved board in Goal.",
  target: "Write the letter of the block that must get out in Target.",
  "goal-or-exit": "Write the solved board in Goal.",
  batch: "Keep one board, and write any goal in Goal.",
  "named-goal": "Write blank-first or standard in Goal.",
  rules: "For a stack, add a first line rules: panel; or else fill in Size.",
};

/** What was typed and not imported, for when the dialog is closed by mistake. */
let unsent = "";

/**
 * Its fields hold for the text and for a chosen file alike.
 * @param {{text: (text: string, title: string, settings: Partial<Puzzle>) => Promise<unknown>,
 *   file: (file: File, settings: Partial<Puzzle>) => unknown}} read
 * @param {{text: string, title: string, settings: Partial<Puzzle>, error: Error}} [refused]
 */
export function importDialog(read, refused) {
  const { text = unsent, title = "Imported puzzle", settings: given = {} } = refused ?? {};
  const placeholder = "8 6 7\n2 5 4\n3 0 1";
  const area = h(
    "textarea",
    { rows: 6, placeholder, spellcheck: "false", autocapitalize: "off", "aria-label": "Puzzle text" },
    text,
  );
  /** @param {"size" | "goal" | "target"} key @param {string} example */
  const input = (key, example) =>
    h("input", { placeholder: example, size: 10, autocapitalize: "off", value: `${given[key] ?? ""}` });
  const [size, goal, target] = [input("size", "3x4"), input("goal", "snail"), input("target", "A")];
  const [aim, verdict] = [field("Target", target), new Verdict()];
  let kind = given.kind ?? "";
  const settings = () =>
    Object.fromEntries(
      Object.entries({ kind, size: size.value, goal: goal.value, target: target.value }).filter(([, value]) =>
        value.trim(),
      ),
    );
  const refuse = (/** @type {unknown} */ error) => {
    const remedy = (error instanceof Refusal && error.remedy) || "";
    verdict.element.hidden = false;
    aim.hidden &&= remedy !== "target";
    verdict.say(
      "bad",
      `${title} cannot be read`,
      `${sentence(inScreenWords(messageOf(error)))} ${ADVICE[remedy] ?? ""}`,
    );
  };
  const keep = (/** @type {string} */ typed) => {
    unsent = typed;
  };
  const submit = () => read.text(area.value, title, settings()).then(() => keep(""), refuse);
  set(area, { oninput: () => keep(area.value) });
  const kinds = menu("Kind", KINDS, kind, (value) => {
    kind = value;
  });
  [verdict.element.hidden, aim.hidden] = [true, !target.value];
  openDialog(
    "Import",
    "import",
    h(
      "p",
      { class: "muted" },
      "A grid of numbers or letters, another program's file, a pack, a link or a screenshot.",
    ),
    verdict.element,
    area,
    row(kinds, field("Size", size), field("Goal", goal), aim),
    row(
      filePicker("Choose a file", undefined, (file) => read.file(file, settings()), { class: "wide" }),
      button("Import", submit, {
        class: "primary wide",
      }),
    ),
  );
  if (refused) refuse(refused.error);
}

/** @import {Engine} from "../engine/engine.js" */
/** @import {Puzzle} from "../engine/types.js" */
import { Refusal } from "../engine/engine.js";
import { button, choice, enable, row } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, set } from "../ui/dom.js";
import { notify, withdraw } from "../ui/notices.js";
import { Verdict } from "../ui/verdict.js";
import { download } from "./download.js";
import { linkTo } from "./link.js";

/** @type {import("../ui/controls.js").Options} */
const FORMATS = [
  ["json", "JSON"],
  ["unblock", "UNBLOCK"],
  ["text", "Text"],
  ["link", "Link"],
];

/** @param {Engine} engine @param {Puzzle} puzzle */
export async function askToExport(engine, puzzle) {
  const [area, verdict] = [
    h("textarea", { readonly: true, rows: 8, "aria-label": "Exported puzzle" }),
    new Verdict(),
  ];
  let format = "json";
  const copy = button("Copy", copyText, { icon: "copy", class: "wide" });
  const save = button(
    "Download",
    () =>
      download(`puzzle.${format === "text" ? "txt" : "json"}`, new Blob([area.value.replace(/\n?$/, "\n")])),
    {
      icon: "download",
      class: "primary wide",
    },
  );

  async function copyText() {
    area.select();
    // Only secure pages have the clipboard.
    if (navigator.clipboard) await navigator.clipboard.writeText(area.value);
    notify("copy", navigator.clipboard ? "Copied." : "Press Ctrl+C to copy.");
  }

  /** @param {string} chosen */
  async function show(chosen) {
    format = chosen;
    const text = await engine.export(puzzle, chosen === "link" ? "json" : chosen).catch((error) => {
      verdict.fail("Not in this form", error instanceof Refusal ? error.fault : error);
      return "";
    });
    if (format !== chosen) return;
    area.value = text && chosen === "link" ? linkTo(text) : text;
    [area.hidden, verdict.element.hidden] = [!text, Boolean(text)];
    enable(copy, Boolean(text));
    enable(save, Boolean(text) && chosen !== "link");
  }

  await show(format);
  const dialog = openDialog(
    "Export",
    "export",
    choice("Format", FORMATS, format, show),
    area,
    verdict.element,
    row(copy, save),
  );
  set(dialog, { onclose: () => withdraw("copy") });
}

/** @import {Answer, Scene} from "../engine/types.js" */
import { isCancellation } from "../engine/job.js";
import { fill, h, set } from "./dom.js";
import { messageOf } from "./notices.js";
import { impossibility, inScreenWords, sentence, verdictOf } from "./words.js";

/** A box that says how a search stands. */
export class Verdict {
  element = h("div", { class: "verdict", role: "status" });
  #said = "";

  /** @param {string} tone `good`, `bad`, `open`, `busy` or `idle` @param {string} headline @param {string} [detail]
   * @param {string} [proof] shown on request */
  say(tone, headline, detail = "", proof = "") {
    // Said again, it would be spoken again, and an open proof would close.
    const said = [tone, headline, detail, proof].join("\n");
    if (said === this.#said) return;
    this.#said = said;
    set(this.element, { "data-tone": tone });
    const reason = proof && h("details", {}, h("summary", {}, "The proof"), h("p", {}, sentence(proof)));
    fill(this.element, h("strong", {}, headline), detail && h("p", {}, detail), reason);
  }

  /** @param {Answer} answer @param {Scene} start of a puzzle that the user has brought or drawn */
  show(answer, start) {
    if (answer.status === "unsolvable") return this.say(...impossibility(answer, start, true));
    const { tone, headline, detail } = verdictOf(answer);
    this.say(tone, headline, detail);
  }

  /** @param {string} headline @param {unknown} error @param {Scene} [scene] */
  fail(headline, error, scene) {
    if (!isCancellation(error)) this.say("bad", headline, sentence(inScreenWords(messageOf(error), scene)));
  }
}

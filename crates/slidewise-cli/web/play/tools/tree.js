// The human method's decision tree, with the way to one rule lit.

/** @import {Decision} from "../../engine/types.js" */
import { h } from "../../ui/dom.js";

/** The leaf of this rule, if it is under the node.
 * @param {Decision} node @param {string | undefined} rule @returns {Extract<Decision, {rule: string}> | undefined} */
export function leafOf(node, rule) {
  if ("rule" in node) return node.rule === rule ? node : undefined;
  return leafOf(node.yes, rule) ?? leafOf(node.no, rule);
}

/** @param {Decision} node @param {string | undefined} rule @param {string} [answer] @returns {HTMLElement} */
export function branch(node, rule, answer) {
  const isLit = leafOf(node, rule) !== undefined;
  const reply = answer && h("i", {}, answer);
  if ("rule" in node) {
    const leaf = h("span", { class: "leaf", title: node.advice, "aria-current": isLit }, node.title);
    return h("li", { class: isLit && "lit" }, h("p", {}, reply, leaf));
  }
  const branches = h("ul", {}, branch(node.yes, rule, "yes"), branch(node.no, rule, "no"));
  return h("li", { class: isLit && "lit" }, h("p", {}, reply, h("span", {}, node.question)), branches);
}

/** A part of a form that unfolds, and is found as it was left after a visit to another page. */

import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** @import { Child } from "../core/dom.js" */

/** @type {Record<string, boolean>} */
const unfolded = {};

/** Whether the screen has room for all of the home page's choices. */
export const roomy = () => matchMedia("(min-width: 860px) and (min-height: 700px)").matches;

/**
 * @param {string} name also its class
 * @param {Child} summary
 * @param {Child} content
 */
export function fold(name, summary, content, openAtFirst = false) {
  // The toggle event comes late, and a drawing before it must not undo the click.
  const shown = document.querySelector(`details[class="fold ${name}"]`);
  if (shown) unfolded[name] = shown.hasAttribute("open");
  const attributes = {
    class: `fold ${name}`,
    open: (unfolded[name] ??= openAtFirst),
    ontoggle: (/** @type {any} */ event) => (unfolded[name] = event.target.open),
  };
  return h("details", attributes, h("summary", {}, icon("forward"), summary), content);
}

// A folded field could not show why it keeps the game from starting.
document.addEventListener(
  "invalid",
  (event) => {
    for (const one of event.composedPath()) if (one instanceof HTMLDetailsElement) one.open = true;
  },
  true,
);

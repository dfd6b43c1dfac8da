/** A card of the profile or of the host's page. */

import { h } from "../core/dom.js";

/**
 * @param {string} title
 * @param {string} about
 * @param {import("../core/dom.js").Child[]} children
 */
export const section = (title, about, ...children) =>
  h(
    "section",
    { class: "card stack" },
    h("h2", {}, title),
    h("p", { class: "muted" }, about),
    ...children,
  );

/** A card of the profile or of the host's page. */

import { titledCard } from "../core/controls.js";
import { h } from "../core/dom.js";

/**
 * @param {string} title
 * @param {string} about
 * @param {import("../core/dom.js").Child[]} children
 */
export const section = (title, about, ...children) =>
  titledCard(title, h("p", { class: "muted" }, about), ...children);

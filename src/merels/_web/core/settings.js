/** What the Settings page changes. The looks are attributes of the document, for the style sheets. */

import { recall, remember } from "./prefs.js";

const DEFAULTS = {
  theme: "auto",
  board: "wood",
  pieces: "turned",
  coordinates: true,
  confirmMoves: false,
  muted: false,
  vibration: false,
};

/** @typedef {typeof DEFAULTS} Settings */

const system = matchMedia("(prefers-color-scheme: dark)");

/**
 * @template {keyof Settings} K
 * @param {K} name
 */
export const setting = (name) => recall(name, DEFAULTS[name]);

/**
 * @template {keyof Settings} K
 * @param {K} name
 * @param {Settings[K]} value
 */
export function changeSetting(name, value) {
  remember(name, value);
  apply();
}

function apply() {
  const systemTheme = system.matches ? "dark" : "light";
  Object.assign(document.documentElement.dataset, {
    theme: setting("theme") === "auto" ? systemTheme : setting("theme"),
    board: setting("board"),
    pieces: setting("pieces"),
    coordinates: setting("coordinates"),
  });
}

apply();
system.addEventListener("change", apply);
// A game that is open in another tab follows.
addEventListener("storage", apply);

/** The way from a tournament's game back to its table. */

import { hrefOf } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";

/** @param {import("../game/view.js").GameView} view */
export function extend(view) {
  function prompts() {
    const { tournament, result, rematch, you } = view.game;
    if (!tournament || (!result && you.length)) return null;
    const link = { class: rematch ? "button" : "button primary", href: hrefOf(`/t/${tournament}`) };
    return h("a", link, t("common.toTournament"));
  }
  return { prompts };
}

/** The way from a tournament's game back to its table. */

import { linkButton } from "../core/controls.js";
import { t } from "../core/i18n.js";

/** @param {import("../game/view.js").GameView} view */
export function extend(view) {
  function prompts() {
    const { tournament, result, rematch, you } = view.game;
    if (!tournament || (!result && you.length)) return null;
    return linkButton(`/t/${tournament}`, t("common.toTournament"), !rematch);
  }
  return { prompts };
}

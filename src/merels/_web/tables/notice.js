/** Says so wherever the perfect level is chosen or played without the tables that make it perfect. */

import * as backend from "../api/backend.js";
import { SERVERLESS } from "../core/addresses.js";
import { pageLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { loadAreas, t } from "../core/i18n.js";
import { tablesAddress } from "./address.js";

/** @import { TablesView as Status, VariantView as Variant } from "../api/schema.js" */

await loadAreas(["tables"]);

/** @param {Status} status */
const isPerfect = ({ complete, exact, away }) => complete || (exact && !away);

/**
 * @param {Variant} variant
 * @param {Record<string, string>} rules
 * @param {Status} status
 */
function notice(variant, rules, { solvable, whole, built, running, away }) {
  if (away) return h("p", { class: "imperfect" }, t("tables.away"));
  if (SERVERLESS) return h("p", { class: "imperfect" }, t("tables.shippedOnly"));
  const link = pageLink(tablesAddress(variant, rules), t(running ? "tables.watch" : "tables.offer"));
  const why = t(whole ? "tables.imperfect" : "tables.placing");
  const words = solvable ? [why, " ", !built && link] : t("tables.never");
  return h("p", { class: "imperfect" }, words);
}

/**
 * For the new-game form.
 * @param {Variant} variant
 * @param {Record<string, string>} rules
 */
export async function imperfectNote(variant, rules) {
  // Starting the game will report a server that does not answer.
  const status = await backend.tablesStatus({ variant: variant.name, rules }).catch(() => null);
  const assured = !status || isPerfect(status) || (status.small && status.solvable && status.whole);
  return !assured && notice(variant, rules, status);
}

/**
 * For the game page.
 * @param {import("../game/view.js").GameView} view
 * @returns {import("../game/extensions.js").Extension}
 */
export function extend(view) {
  const { variant, rules, players } = view.game;
  if (!Object.values(players).some((player) => player?.level === "perfect")) return {};
  /** @type {Status | null} */
  let status = null;
  let askedAt = -1;

  // Tables may be finished in the middle of a game, so each move asks again until they are.
  // Published ones may fail at any time.
  async function update() {
    if (status?.complete || askedAt === view.game.seq) return;
    askedAt = view.game.seq;
    status = await backend.tablesStatus({ variant, rules }).catch(() => status);
    view.draw();
  }

  const prompts = () =>
    status && !isPerfect(status) && !view.game.result && notice(view.variant, rules, status);
  return { prompts, update };
}

/** The words for what there is of one game's solved tables. */

import { languageTag, t } from "../core/i18n.js";

/**
 * @param {number} amount
 * @param {string} unit
 */
function measure(amount, unit) {
  const format = new Intl.NumberFormat(languageTag(), {
    style: "unit",
    unit,
    maximumSignificantDigits: amount < 10 && unit !== "second" && unit !== "minute" ? 2 : undefined,
    maximumFractionDigits: 0,
  });
  return format.format(amount);
}

/** @param {number} bytes */
export const sizeName = (bytes) =>
  bytes < 1e9 ? measure(Math.max(bytes / 1e6, 0.1), "megabyte") : measure(bytes / 1e9, "gigabyte");

/** @param {number} seconds */
export function timeName(seconds) {
  if (seconds < 100) return measure(Math.max(seconds, 1), "second");
  return seconds < 6000 ? measure(seconds / 60, "minute") : measure(seconds / 3600, "hour");
}

/**
 * How much of the game is solved.
 * @param {import("../api/schema.js").TablesView} status
 */
export function extentOf({ solvable, complete, exact, built, opening, max_stones }) {
  if (!solvable) return t("tables.unsolvable");
  if (complete) return t("tables.complete");
  if (exact) return t("tables.published");
  if (built) return t("tables.moved");
  if (!opening && !max_stones) return t("tables.none");
  const endings = max_stones ? t("tables.partial", { pieces: max_stones }) : t("tables.later");
  return opening ? `${t("tables.opening", { plies: opening })} ${endings}` : endings;
}

/** A tournament in words. */

import { t } from "../core/i18n.js";
import { changedRules, clockName, variantName } from "../core/words.js";

/** @import { ClockView, TournamentSummaryView as Summary, TournamentView as Tournament, VariantView as Variant } from "../api/schema.js" */

/** @param {Summary} tournament */
const kindName = ({ system, league }) => t(`tournament.system.${league ? "league" : system}`);

/** @param {Summary} tournament */
export const tournamentName = (tournament) => tournament.name || kindName(tournament);

/** @param {number} points */
export const pointsText = (points) => `${points}`.replace(/^0?(\d*)\.5$/, "$1½");

/** @param {string | null} result */
export const resultText = (result) => result?.replaceAll("1/2", "½").replace("-", "–") ?? "…";

/** @param {Tournament} tournament */
export function stageName({ status, league, rounds, planned_rounds }) {
  const number = rounds.length;
  if (league || status === "entering" || status === "over") return t(`tournament.status.${status}`);
  if (!planned_rounds) return t("tournament.round", { number });
  return t("tournament.roundOf", { number, all: planned_rounds });
}

/**
 * @param {Tournament} tournament
 * @param {Variant} variant
 */
export function factsOf(tournament, variant) {
  const { name, clock, rules, games_a_round } = tournament;
  const facts = [
    variantName(variant),
    name && kindName(tournament),
    clockName(/** @type {ClockView | null} */ (clock && { increment_seconds: 0, ...clock })),
    games_a_round > 1 && t("tournament.matches"),
    ...changedRules(variant, rules),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** What the pages of openings and endings share. */

import { ApiError } from "../api/errors.js";
import { t } from "../core/i18n.js";
import { variantTabs } from "../core/variantTabs.js";
import { mainGames } from "../core/variants.js";
import { lastChoices } from "../home/choices.js";
import { numberOf, written } from "../study/words.js";

/** @import { VariantView as Variant } from "../api/schema.js" */

/**
 * The main game that the address names, or else the one last played.
 * @param {import("../core/router.js").Visit} visit
 * @param {string} path of the page, without the game
 */
export function openGame({ params, catalogue }, path) {
  const offered = mainGames(catalogue);
  const name = params.variant ?? lastChoices(catalogue).variant;
  const variant = offered.find((one) => one.name === name) ?? (!params.variant && offered[0]);
  if (!variant) throw new ApiError("no-page");
  return { variant, tabs: variantTabs(offered, variant.name, path), home: `${path}/${variant.name}` };
}

/** @param {Variant} variant */
export const usualStart = ({ name, start }) => ({ variant: name, rules: {}, position: start });

/**
 * @param {Variant} variant
 * @param {string[]} moves
 * @param {string} colour
 */
export function explorerAddress(variant, moves, colour) {
  const parts = [moves.length && `moves=${moves}`, colour === "black" && "colour=black"];
  const query = parts.filter(Boolean).join("&");
  return `/train/openings/${variant.name}${query && `?${query}`}`;
}

/**
 * A line from the start with its move numbers, as in "1. d2 d6 2. f4".
 * @param {Variant} variant
 * @param {string[]} moves
 */
export function numbered(variant, moves) {
  const words = moves.map((move, ply) => {
    const { black, text } = numberOf(variant.start, ply);
    return black && ply ? written(move) : `${text}\u00a0${written(move)}`;
  });
  return words.join(" ");
}

/** @param {import("../api/schema.js").TallyView} tally */
export const tallyText = ({ tries, clean }) =>
  tries ? t("openings.tally", { clean, tries }) : t("openings.untried");

/** Finding a game or a preset in the backend's catalogue. */

import { ApiError } from "../api/errors.js";

/**
 * @param {import("../api/schema.js").CatalogueView} known
 * @param {string} name
 */
export function findVariant(known, name) {
  const variant = known.variants.find((other) => other.name === name);
  if (!variant) throw new ApiError("unknown-variant", { variant: name.slice(0, 40) });
  return variant;
}

/**
 * The variant of a game. One that Merels does not ship comes with the game.
 * @param {import("../api/schema.js").CatalogueView} known
 * @param {{variant: string, own?: import("../api/schema.js").VariantView}} game
 */
export const variantOf = (known, { variant, own }) => own ?? findVariant(known, variant);

/** @param {import("../api/schema.js").CatalogueView} known The two games that have a course. */
export const mainGames = (known) => known.variants.slice(0, 2);

/**
 * Those of these rule keys that do not have their usual value.
 * @param {import("../api/schema.js").VariantView} variant
 * @param {Record<string, string>} rules
 */
export const changesIn = (variant, rules) =>
  variant.rules.flatMap(({ key, default: usual }) => ((rules[key] ?? usual) === usual ? [] : [[key, rules[key]]]));

/**
 * The preset that has exactly these rules.
 * @param {import("../api/schema.js").VariantView} variant
 * @param {Record<string, string>} rules all keys, or the changed ones
 */
export const presetOf = (variant, rules) =>
  variant.presets.find((preset) => `${changesIn(variant, preset.rules)}` === `${changesIn(variant, rules)}`);

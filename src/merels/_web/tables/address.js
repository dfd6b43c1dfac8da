/** The address of one game's solved tables. */

import { changesIn } from "../core/variants.js";

/**
 * @param {import("../api/schema.js").VariantView} variant
 * @param {Record<string, string>} rules of which only the changed ones are written
 */
export function tablesAddress(variant, rules) {
  const query = `${new URLSearchParams(changesIn(variant, rules))}`;
  return `/tables/${variant.name}${query && "?"}${query}`;
}

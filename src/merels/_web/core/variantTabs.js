/** A row of links to one page's version for each game. */

import { pageLink } from "./controls.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { variantName } from "./words.js";

/**
 * @param {import("../api/schema.js").VariantView[]} variants
 * @param {string} chosen
 * @param {string} path to which each game's name is added
 */
export function variantTabs(variants, chosen, path) {
  const links = variants.map((variant) =>
    pageLink(`${path}/${variant.name}`, variantName(variant), { "aria-current": variant.name === chosen && "page" }),
  );
  const tabs = h("nav", { class: "tabs", "aria-label": t("common.games") }, links);
  requestAnimationFrame(() => {
    tabs.scrollLeft = (links.find((link) => link.ariaCurrent)?.offsetLeft ?? 0) - 48;
  });
  return tabs;
}

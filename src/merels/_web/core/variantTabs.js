/** A row of links to one page's version for each game. */

import { hrefOf } from "./addresses.js";
import { h } from "./dom.js";
import { t } from "./i18n.js";
import { variantName } from "./words.js";

/**
 * @param {import("../api/schema.js").VariantView[]} variants
 * @param {string} chosen
 * @param {string} path to which each game's name is added
 */
export function variantTabs(variants, chosen, path) {
  const links = variants.map((variant) => {
    const current = variant.name === chosen && "page";
    return h(
      "a",
      { href: hrefOf(`${path}/${variant.name}`), "aria-current": current },
      variantName(variant),
    );
  });
  const tabs = h("nav", { class: "tabs", "aria-label": t("common.games") }, links);
  requestAnimationFrame(() => {
    tabs.scrollLeft = (links.find((link) => link.ariaCurrent)?.offsetLeft ?? 0) - 48;
  });
  return tabs;
}

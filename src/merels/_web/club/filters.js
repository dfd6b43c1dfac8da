/** The choices that narrow "My games". They are kept in the address. */

import { hereWith, SERVERLESS } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { replaceAddress } from "../core/router.js";
import { variantName } from "../core/words.js";

const RESULTS = ["won", "drawn", "lost", "unfinished"];
const OPPONENTS = ["computer", "online", "other"];

/**
 * @param {import("../core/router.js").Visit} visit
 * @param {() => unknown} onChange
 */
export function gameFilters({ catalogue, query }, onChange) {
  /** @type {Record<string, string[][]>} */
  const offered = {
    variant: catalogue.variants.map((variant) => [variant.name, variantName(variant)]),
    // Without a server, the only games with a distant opponent are those by link.
    against: OPPONENTS.map((name) => [
      name,
      SERVERLESS && name === "online" ? t("common.byLink") : t(`club.against.${name}`),
    ]),
    result: RESULTS.map((name) => [name, t(`club.result.${name}`)]),
  };
  const selects = Object.entries(offered).map(([name, choices]) => {
    const any = t(`club.any.${name}`);
    const options = [["", any], ...choices].map(([value, label]) =>
      h("option", { value, selected: value === query.get(name) }, label),
    );
    const select = h("select", { name, "aria-label": t(`club.filter.${name}`) }, options);
    select.addEventListener("change", () => replaceAddress(hereWith({ [name]: select.value || null, pages: null })));
    return select;
  });
  return {
    element: h("div", { class: "filters", onchange: onChange }, selects),
    chosen: () => Object.fromEntries(selects.map(({ name, value }) => [name, value])),
  };
}

/** The choices that narrow "My games". They are kept in the address. */

import { hereWith, SERVERLESS } from "../core/addresses.js";
import { dropdown } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { replaceAddress } from "../core/router.js";
import { variantChoices } from "../core/words.js";

const RESULTS = ["won", "drawn", "lost", "unfinished"];
const OPPONENTS = ["computer", "online", "other"];

/**
 * @param {import("../core/router.js").Visit} visit
 * @param {() => unknown} onChange
 */
export function gameFilters({ catalogue, query }, onChange) {
  /** @type {Record<string, string[][]>} */
  const offered = {
    variant: variantChoices(catalogue.variants),
    // Without a server, the only games with a distant opponent are those by link.
    against: OPPONENTS.map((name) => [
      name,
      SERVERLESS && name === "online" ? t("common.byLink") : t(`club.against.${name}`),
    ]),
    result: RESULTS.map((name) => [name, t(`club.result.${name}`)]),
  };
  const selects = Object.entries(offered).map(([name, choices]) => {
    const onchange = (/** @type {any} */ { target }) => replaceAddress(hereWith({ [name]: target.value || null, pages: null }));
    const attributes = { name, "aria-label": t(`club.filter.${name}`), onchange };
    return dropdown(attributes, [["", t(`club.any.${name}`)], ...choices], query.get(name));
  });
  return {
    element: h("div", { class: "filters", onchange: onChange }, selects),
    chosen: () => Object.fromEntries(selects.map(({ name, value }) => [name, value])),
  };
}

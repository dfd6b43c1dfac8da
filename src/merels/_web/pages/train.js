/** /train: the visitor's rating, results and mistakes in one game, and every way to practise. */

import * as backend from "../api/backend.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { variantTabs } from "../core/variantTabs.js";
import { findVariant, mainGames } from "../core/variants.js";
import { lastChoices } from "../home/choices.js";
import { reviewWhileIdle } from "../progress/background.js";
import { focusCard, mistakesCard, places, ratingCard, resultsCard } from "../progress/cards.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, catalogue, signal, setTitle }) {
  setTitle(t("common.nav.train"));
  const last = lastChoices(catalogue);
  const { name: variant, definition } = findVariant(catalogue, params.variant ?? last.variant);
  const offered = catalogue.variants.filter(
    (one) => mainGames(catalogue).includes(one) || [variant, last.variant].includes(one.name),
  );
  const [lead, charts] = [h("div", { class: "pair" }), h("div", { class: "cards charts" })];

  async function draw() {
    const progress = await backend.progress(variant);
    fill(lead, ratingCard(progress, { ...last, variant }, Boolean(definition)), focusCard(progress, variant));
    fill(charts, resultsCard(progress), mistakesCard(progress));
    return progress;
  }

  const progress = await draw();
  reviewWhileIdle(signal, draw);
  const tabs = variantTabs(offered, variant, "/train/progress");
  const heading = h("div", { class: "row apart" }, h("h1", {}, t("common.nav.train")), tabs);
  return h("div", { class: "page progress" }, heading, places(progress, variant), lead, charts);
}

/** Choosing the game: the two main ones large, and the rest of the family one tap away. */

import { thumbnail } from "../board/drawing.js";
import { pageLink, pick } from "../core/controls.js";
import { h } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { mainGames } from "../core/variants.js";
import { variantName } from "../core/words.js";
import { fold, roomy } from "./fold.js";

/** @import { VariantView as Variant } from "../api/schema.js" */

/** @type {Record<string, string>} Games in progress, which say more than an empty board does. */
const SCENES = {
  nine: "W:Wb2,b4,b6,d3,e5,g1:Ba7,c4,d2,d6,f4,f6:H3,3",
  three: "W:Wa1,b2:Ba3,c3:H1,1",
  six: "W:Wb2,c4,e3:Ba5,c2,d4:H3,3",
  twelve: "W:Wa1,b2,c3,f6:Bb6,d2,e5,g4:H8,7",
  morabaraba: "W:Wa4,b6,d5,f2:Bd2,e5,f6,g7:H7,8",
  lasker: "W:Wb4,d2,d7,f6:Bc5,d6,f4,g1:H6,6",
  chengsan: "B:Wb2,b4,b6,e5:Bd2,d6,g7:H5,5:Xf4",
  chamgonu: "W:Wa7,d2,f4:Bc4,e3,f2,g1:H8,8:Xb6",
};

/**
 * @param {import("../api/schema.js").CatalogueView} catalogue
 * @param {Variant} chosen
 * @param {(name: string) => void} choose
 */
export function gamePicker(catalogue, chosen, choose) {
  const main = mainGames(catalogue);
  const cards = catalogue.variants.map((variant) => {
    const { name } = variant;
    return pick("variant", name, variant === chosen, () => choose(name), [
      thumbnail(variant, variant.definition ? variant.start : (SCENES[name] ?? variant.start)),
      h("strong", {}, variantName(variant)),
      has(`home.pitch.${name}`) && h("span", { class: "note" }, t(`home.pitch.${name}`)),
    ]);
  });
  const make = pageLink("/variants", [icon("plus"), h("strong", {}, t("common.nav.variants"))], { class: "pick make" });
  // While the other games are folded away, their line names the one that is chosen.
  const more = [h("span", {}, t("home.more")), !main.includes(chosen) && h("b", {}, variantName(chosen))];
  return h(
    "fieldset",
    { class: "picker" },
    h("legend", { class: "unseen" }, t("home.game")),
    h("div", { class: "main-games" }, cards.slice(0, main.length)),
    pageLink(`/rules/${chosen.name}`, t("home.learn"), { class: "learn" }),
    fold("more-games", more, h("div", { class: "picks" }, cards.slice(main.length), make), roomy()),
  );
}

/** /train/endings/VARIANT: choose the material of an ending, to win it or to hold it. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { openGame, tallyText } from "../repertoire/frame.js";

/** @import { EndingView } from "../api/schema.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  visit.setTitle(t("endings.title"));
  const { variant, tabs, home } = openGame(visit, "/train/endings");
  const { endings } = await backend.listEndings(variant.name);
  const material = (/** @type {EndingView} */ { own, other }) =>
    t("endings.material", { own: Math.max(own, other), other: Math.min(own, other) });

  /** @param {EndingView} ending */
  function choice({ name, aim, own: count, tally }) {
    const label = t(aim === "win" ? "endings.winWith" : "endings.holdWith", { count });
    const note = tally.tries > 0 && h("small", { class: "muted" }, tallyText(tally));
    return h("div", { class: "choice" }, linkButton(`${home}/${name}`, label), note);
  }

  const cards = [...new Set(endings.map(material))].map((title) => {
    const own = endings.filter((one) => material(one) === title);
    const facts = h("div", { class: "facts" }, h("h3", {}, title), own.map(choice));
    return h("li", { class: "card entry" }, thumbnail(variant, own[0].positions[0]), facts);
  });
  return h(
    "div",
    { class: "page learning repertoire" },
    h("div", { class: "row apart" }, h("h1", {}, t("endings.title")), tabs),
    h("p", { class: "muted" }, t("endings.about")),
    h("ul", { class: "cards" }, cards),
  );
}

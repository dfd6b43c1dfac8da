/** The computer's strength: one slider, with the best-known levels as marks to tap. */

import { h } from "../core/dom.js";
import { has, t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { levelName } from "../core/words.js";

const MARKED = ["easy", "medium", "hard"];

/**
 * @param {string[]} levels from the weakest
 * @param {import("../api/schema.js").VariantView} variant
 * @param {import("../api/schema.js").RungView[]} ladder the visitor's results
 * @param {import("./choices.js").Choices} choices
 * @param {import("./fields.js").Choose} choose
 */
export function strengthField(levels, { ratings }, ladder, { level }, choose) {
  const last = levels.length - 1;
  const beaten = ladder.some((rung) => rung.level === level && rung.beaten);
  const rating = t("home.rating", { rating: ratings[level] });
  const slider = h("input", {
    type: "range",
    name: "level",
    max: last,
    value: levels.indexOf(level),
    "data-key": "level",
    "aria-label": t("home.level"),
    "aria-valuetext": [levelName(level), rating, beaten && t("progress.beaten")].filter(Boolean).join(", "),
    "aria-describedby": "about-level",
    "--at": levels.indexOf(level) / last,
    oninput: (event) => choose({ level: levels[event.target.valueAsNumber] }),
  });
  const marks = MARKED.map((name) => {
    const attributes = {
      type: "button",
      "aria-pressed": `${name === level}`,
      "--at": levels.indexOf(name) / last,
      onclick: () => choose({ level: name }),
    };
    return h("button", attributes, levelName(name));
  });
  const about = has(`home.level.${level}`) ? t(`home.level.${level}`) : t("home.ladder");
  return h(
    "div",
    { class: "strength" },
    h(
      "p",
      { class: "row" },
      h("strong", {}, levelName(level)),
      beaten && h("span", { class: "tag good done" }, icon("check"), t("progress.beaten")),
      h("span", { class: "note rating" }, rating),
    ),
    h("p", { class: "note", id: "about-level" }, about),
    slider,
    h("div", { class: "marked" }, marks),
  );
}

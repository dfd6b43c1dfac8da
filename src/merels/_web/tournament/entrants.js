/** Entering players who have no browser, typed or pasted from a list or a spreadsheet. */

import * as backend from "../api/backend.js";
import { guarded } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";

const NUMBERING = /^(?:\d+\s*(?:[.)．）、](?!\d)|\t)|[-–*]\s|[•·])\s*/;
const LONGEST = 24;

/**
 * One name a line, without list marks, a spreadsheet's quotes or a heading. A single line may
 * hold many, between commas or cells.
 * @param {string} text
 */
export function readNames(text) {
  const lines = text.replace(/[\ufeff\u200b\u200e\u200f]/g, "").trim().split(/[\r\n]+/);
  const names = (lines.length > 1 ? lines : lines[0].split(/[,;\t，；、]/))
    .map((line) => line.trim().replace(NUMBERING, "").replace(/[,;，；]+$/, ""))
    .map((name) => name.replace(/^"(.*)"$/, (_, inner) => inner.replaceAll('""', '"')))
    .map((name) => name.replace(/\s+/g, " ").trim())
    .filter(Boolean);
  const headings = `name|names|player|players|${t("tournament.headings")}`;
  return names.slice(new RegExp(`^(${headings})[:：]?$`, "i").test(names[0]) ? 1 : 0);
}

/**
 * Shows each name as it will be entered, so that nothing is misread in silence.
 * @param {string} id
 * @param {import("./organiser.js").Show} show
 */
export function entrantsForm(id, show) {
  const field = h("textarea", { rows: 4, required: true, "aria-label": t("tournament.names") });
  const [read, submit] = [h("p", { class: "row names" }), h("button", { class: "button" })];
  /** @param {string} name */
  const long = (name) => [...name.normalize()].length > LONGEST;

  function preview() {
    const names = readNames(field.value);
    const first = names.find(long);
    field.setCustomValidity(first ? t("tournament.tooLong", { name: first, most: LONGEST }) : "");
    fill(read, names.map((name) => h("bdi", { class: long(name) ? "tag bad" : "tag" }, name)));
    submit.disabled = !names.length;
    fill(submit, names.length ? t("tournament.enter", { count: names.length }) : t("tournament.enterThem"));
  }

  async function enter() {
    show(await backend.addPlayers(id, readNames(field.value)));
    field.value = "";
    preview();
  }

  preview();
  return h(
    "form",
    { class: "card stack", oninput: preview, onsubmit: guarded(enter) },
    h("h2", {}, t("tournament.onBoards")),
    h("p", { class: "muted small" }, t("tournament.onBoardsHow")),
    field,
    read,
    submit,
  );
}

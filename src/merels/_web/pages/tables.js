/** /tables/VARIANT?RULE=VALUE: what is solved, and the host's buttons to solve more. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { button, titledCard } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { has, languageTag, t } from "../core/i18n.js";
import { variantTabs } from "../core/variantTabs.js";
import { findVariant } from "../core/variants.js";
import { changedRules, variantName } from "../core/words.js";
import { extentOf, sizeName, timeName } from "../tables/status.js";

/** @import { SolveOfferView as Offer, TablesView as Status } from "../api/schema.js" */
/** @typedef {(action: "start" | "stop", max_stones?: number | null) => Promise<void>} Act */

const WHILE_RUNNING_MS = 1000;
const WHILE_IDLE_MS = 5000;

/**
 * @param {Offer} offer
 * @param {boolean} whole whether the placing phase can be solved too
 * @param {Act | null} act null for a visitor who is not the host
 */
function offerCard({ max_stones, seconds, memory, disk, refusal }, whole, act) {
  const needs = [
    ["tables.time", timeName(seconds)],
    ["tables.memory", sizeName(memory)],
    ["tables.disk", sizeName(disk)],
  ].map(([key, amount]) => h("div", {}, h("dt", {}, t(key)), h("dd", {}, amount)));
  const kind = max_stones ? "endings" : whole ? "whole" : "moving";
  const [needed, free] = ["needed", "free"].map((name) => sizeName(Number(refusal?.details[name])));
  const lack = refusal && `${t(`error.${refusal.code}`)} ${t("tables.lack", { needed, free })}`;
  const attributes = { class: max_stones ? "button" : "button primary", "data-key": kind };
  return titledCard(
    t(`tables.${kind}`, { pieces: max_stones ?? 0 }),
    h("dl", { class: "needs" }, needs),
    lack && h("p", { class: "fault" }, lack),
    act && !lack && button(t(`tables.build.${kind}`), () => act("start", max_stones), attributes),
  );
}

/**
 * What went wrong, if anything did.
 * @param {Status} status
 */
function faults({ damaged, failure, running }) {
  const known = has(`tables.failure.${failure}`) ? failure : "other";
  const words = [damaged > 0 && t("tables.damaged"), failure && t(`tables.failure.${known}`)];
  return words.map((text) => text && !running && h("p", { class: "fault" }, text));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, query, catalogue, signal, setTitle }) {
  setTitle(t("common.nav.tables"));
  const variant = findVariant(catalogue, params.variant ?? catalogue.variants[0].name);
  const given = [...query].filter(([key]) => variant.rules.some((rule) => rule.key === key));
  const choice = { variant: variant.name, rules: Object.fromEntries(given) };
  const [first, { host }] = await Promise.all([backend.tablesStatus(choice), backend.me()]);

  const extent = h("p", { role: "status" });
  const size = h("span", { class: "tag" });
  const bar = h("progress", { max: 1, "aria-label": t("tables.running") });
  const pace = h("p", { class: "muted" });
  const below = h("div", { class: "stack" });
  let [asked, timer] = [0, 0];

  /** @type {Act} */
  async function act(action, max_stones = null) {
    asked += 1;
    clearTimeout(timer);
    timer = setTimeout(poll, WHILE_RUNNING_MS);
    const start = action === "start";
    draw(await (start ? backend.startSolve({ ...choice, max_stones }) : backend.stopSolve(choice)));
    (below.querySelector("button") ?? below).focus();
  }

  async function poll() {
    if (signal.aborted) return;
    const turn = ++asked;
    try {
      const status = await backend.tablesStatus(choice);
      if (turn === asked) draw(status);
    } catch (error) {
      fill(extent, explain(error));
      timer = setTimeout(poll, WHILE_IDLE_MS);
    }
  }

  function runningCard() {
    return titledCard(
      t("tables.running"),
      bar,
      pace,
      h("p", { class: "muted small" }, t("tables.resumes")),
      host && button(t("tables.stop"), () => act("stop"), { "data-key": "stop" }),
    );
  }

  /** @param {Status} status */
  function draw(status) {
    const { running, progress, offers } = status;
    fill(extent, extentOf(status));
    fill(size, sizeName(status.bytes));
    size.hidden = !status.bytes;
    size.classList.toggle("good", status.built);
    if (progress) {
      const done = progress.done.toLocaleString(languageTag(), { style: "percent" });
      bar.value = progress.done;
      fill(pace, t("tables.left", { done, time: timeName(progress.seconds_left) }));
    } else {
      bar.removeAttribute("value");
      fill(pace, t("tables.preparing"));
    }
    const cards = running
      ? []
      : [faults(status), offers.map((o) => offerCard(o, status.whole, host ? act : null))];
    const hostOnly = !host && offers.length > 0 && h("p", { class: "muted" }, t("tables.hostOnly"));
    fill(below, running ? runningCard() : cards, hostOnly);
    clearTimeout(timer);
    timer = setTimeout(poll, running ? WHILE_RUNNING_MS : WHILE_IDLE_MS);
  }

  draw(first);
  const rules = changedRules(variant, choice.rules).map((text) => h("p", { class: "small" }, text));
  return h(
    "div",
    { class: "page narrow tables" },
    h("h1", {}, t("common.nav.tables")),
    h("p", { class: "muted" }, t("tables.about")),
    variantTabs(catalogue.variants, variant.name, "/tables"),
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "row apart" }, h("h2", {}, variantName(variant)), size),
      rules,
      extent,
    ),
    below,
  );
}

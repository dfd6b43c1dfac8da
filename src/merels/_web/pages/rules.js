/** /rules/VARIANT: how a game is played, in words and in diagrams. */

import * as backend from "../api/backend.js";
import { thumbnail } from "../board/drawing.js";
import { button, titledCard } from "../core/controls.js";
import { h } from "../core/dom.js";
import { readJson } from "../core/files.js";
import { has, t } from "../core/i18n.js";
import { variantTabs } from "../core/variantTabs.js";
import { findVariant, variantOf } from "../core/variants.js";
import { ruleValueName, variantName } from "../core/words.js";
import { lastChoices } from "../home/choices.js";
import { playLevel } from "../progress/steps.js";
import { diagramCard } from "../rules/diagram.js";

/** @import { VariantView as Variant } from "../api/schema.js" */

/** @param {Variant} variant */
function houseRules({ rules }) {
  const entries = rules.flatMap((rule) => [
    h(
      "dt",
      {},
      t(`common.rule.${rule.key}`),
      h("span", { class: "tag" }, ruleValueName(rule.key, rule.default)),
    ),
    h("dd", {}, t(`rules.key.${rule.key}`)),
  ]);
  const about = h("p", { class: "muted" }, t("rules.houseHow"));
  return titledCard(t("rules.house"), about, h("dl", {}, entries));
}

/** @param {Variant} variant */
function endings({ name, fewest, timeout, rules, first_mill_wins }) {
  const usual = Object.fromEntries(rules.map((rule) => [rule.key, rule.default]));
  const like = first_mill_wins ? "three" : name;
  const win = has(`rules.win.${like}`) ? t(`rules.win.${like}`) : t("rules.win", { fewest });
  const draws = t("rules.drawsHow", { times: usual.repetition, plies: usual["quiet-limit"] });
  const cards = [
    titledCard(t("rules.winning"), h("p", {}, win)),
    titledCard(t("rules.clock"), h("p", {}, t(`rules.timeout.${timeout}`))),
    titledCard(t("rules.draws"), h("p", {}, draws)),
  ];
  return h("div", { class: "cards" }, cards);
}

/**
 * @param {string} title
 * @param {string} lead
 * @param {HTMLElement[]} cards
 */
const chapter = (title, lead, cards) =>
  h(
    "section",
    { class: "stack" },
    h("h2", {}, title),
    h("p", { class: "muted lead" }, lead),
    h("div", { class: "cards" }, cards),
  );

/** @param {Variant} variant */
function presets(variant) {
  const cards = variant.presets.map(({ name, position, move, after }) => {
    const strikes = move.strikes.map(({ points }) => points);
    const diagram = { topic: `preset-${name}`, position, move: move.notation, after, strikes };
    return diagramCard(variant, diagram, t(`common.preset.${name}`), t(`common.differs.${name}`));
  });
  return cards.length > 0 && chapter(t("rules.named"), t("rules.namedHow"), cards);
}

/** @param {Variant} variant A game of one's own has no diagrams, so this says what they would. */
function ownBoard(variant) {
  const { pieces, first_mill_wins, slide_while_placing } = variant;
  const topics = ["place", first_mill_wins ? "first-mill" : "mill", slide_while_placing ? "early-slide" : "slide"];
  const texts = topics.map((topic) => h("p", {}, t(`rules.text.${topic}`, { pieces })));
  return h("section", { class: "card own-board" }, thumbnail(variant, variant.start), h("div", { class: "stack" }, texts));
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ params, query, catalogue, setTitle }) {
  const [name, definition] = [params.variant ?? catalogue.variants[0].name, query.get("definition")];
  const variant = definition
    ? variantOf(catalogue, await backend.describe({ variant: name, rules: { definition } }))
    : findVariant(catalogue, name);
  setTitle(t("common.pair", { name: t("common.nav.rules"), value: variantName(variant) }));
  /** @type {Record<string, Record<string, import("../rules/diagram.js").Diagram[]>>} */
  const diagrams = await readJson("rules/diagrams.json");
  const chapters = Object.entries(diagrams[name] ?? {}).map(([part, pictures]) => {
    const cards = pictures.map((diagram) => {
      const text = t(`rules.text.${diagram.topic}`, { pieces: variant.pieces });
      return diagramCard(variant, diagram, t(`rules.topic.${diagram.topic}`), text);
    });
    return chapter(t(`rules.chapter.${part}`), t(`rules.lead.${part}`), cards);
  });
  const choices = { ...lastChoices(catalogue), variant: name };
  if (definition) choices.rules[name] = { definition };
  const start = () => playLevel(choices, choices.level);
  const introduction = has(`rules.about.${name}`) && [
    h("p", { class: "lead" }, t(`rules.about.${name}`)),
    h("p", { class: "muted lead names" }, t(`rules.names.${name}`)),
  ];
  const heading = [
    h("h1", {}, variantName(variant)),
    button(t("rules.try"), start, { class: "button primary" }),
  ];
  return h(
    "div",
    { class: "page rules" },
    variantTabs(catalogue.variants, name, "/rules"),
    h("div", { class: "stack" }, h("div", { class: "row apart" }, heading), introduction),
    chapters,
    variant.definition && ownBoard(variant),
    endings(variant),
    presets(variant),
    houseRules(variant),
  );
}

/** The groups of the new-game form. */

import { SERVERLESS } from "../core/addresses.js";
import { checkbox, chip, dropdown, fieldset, segments } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { presetOf } from "../core/variants.js";
import { clockName, colourName, ruleValueName } from "../core/words.js";
import { clockKind, requestOf } from "./choices.js";
import { fold, roomy } from "./fold.js";
import { presetField } from "./presets.js";

/** @import { Child } from "../core/dom.js" */
/** @import { RuleKeyView as RuleKey, VariantView as Variant } from "../api/schema.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {(change: Partial<Choices>) => void} Choose takes a change, and draws the form again */

/**
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function opponentField(choices, choose) {
  /** @type {[string, Child][]} */
  const kinds = [
    ["computer", [icon("computer"), t("home.opponent.computer")]],
    ["human", [icon("people"), t("home.opponent.human")]],
  ];
  if (SERVERLESS) kinds.push(["link", [icon("link"), t("home.opponent.link")]]);
  else kinds.push(["online", [icon("link"), t("home.opponent.online")]]);
  const row = segments("opponent", kinds, choices.opponent, (opponent) => choose({ opponent }));
  row.classList.add("tall");
  return fieldset(t("home.opponent"), row);
}

/**
 * @param {Choices} choices
 * @param {Choose} choose
 */
function colourField(choices, choose) {
  /** @type {[string, Child][]} */
  const colours = [
    ["white", [chip("white"), colourName("white")]],
    ["random", t("home.random")],
    ["black", [chip("black"), colourName("black")]],
  ];
  const row = segments("colour", colours, choices.colour, (colour) => choose({ colour }));
  return fieldset(t("home.colour"), row);
}

/**
 * @param {Variant} variant
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function clockField(variant, choices, choose) {
  /**
   * @param {"seconds" | "days" | "minutes" | "increment"} name
   * @param {number} min
   * @param {number} max
   */
  const amount = (name, min, max) => {
    const input = h("input", {
      type: "number",
      name,
      min,
      max,
      required: true,
      value: choices[name],
      "data-key": name,
      oninput: ({ target }) => target.validity.valid && choose({ [name]: target.valueAsNumber }),
    });
    return h("label", { class: "amount" }, input, t(`home.unit.${name}`));
  };
  /** @type {[string, Child][]} */
  const kinds = ["move", "total", "days", "none"].map((kind) => [kind, t(`home.clock.${kind}`)]);
  const offered = kinds.filter(([clock]) => clock === clockKind({ ...choices, clock }));
  const chosen = clockKind(choices);
  const timeout = h("p", { class: "note grow" }, t(`home.timeout.${variant.timeout}`));
  /** @type {Record<string, Child>} */
  const amounts = {
    move: [amount("seconds", 1, 86400), timeout],
    days: [amount("days", 1, 14), timeout],
    total: [amount("minutes", 1, 1440), amount("increment", 0, 600)],
  };
  return fieldset(
    t("home.clock"),
    segments("clock", offered, chosen, (clock) => choose({ clock })),
    chosen in amounts && h("div", { class: "amounts" }, amounts[chosen]),
  );
}

/**
 * One rule key as a control of its kind.
 * @param {RuleKey} rule
 * @param {string} value
 * @param {(value: string) => void} set
 */
export function ruleField({ key, kind, values, least, most }, value, set) {
  const label = t(`common.rule.${key}`);
  if (kind === "subset") {
    const chosen = new Set(value.split(","));
    const boxes = values.map((word) =>
      checkbox(ruleValueName(key, word), chosen.has(word), (on, box) => {
        if (on) chosen.add(word);
        else if (chosen.size > 1) chosen.delete(word);
        else box.checked = true;
        set(values.filter((other) => chosen.has(other)).join(","));
      }),
    );
    return fieldset(label, boxes);
  }
  /** @param {{target: HTMLInputElement}} event */
  function oninput({ target }) {
    const small = Number(target.value) > 0 && Number(target.value) < least;
    target.setCustomValidity(small ? t("home.range", { least, most }) : "");
    if (target.validity.valid) set(kind === "number" ? `${Number(target.value)}` : target.value);
  }
  const field = { name: key, "data-key": key, oninput };
  const control =
    kind === "choice"
      ? dropdown(field, values.map((word) => [word, ruleValueName(key, word)]), value)
      : h("input", { ...field, type: "number", min: 0, max: most, required: true, value });
  return h("label", { class: "rule" }, label, control);
}

/**
 * @param {Variant} variant
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function rulesField(variant, { rules }, choose) {
  const changed = rules[variant.name] ?? {};
  const count = Object.keys(changed).length;
  const tag = count
    ? h("span", { class: "tag live" }, t("home.changed", { count }))
    : h("span", { class: "tag" }, t("home.usual"));
  const fields = variant.rules.map((rule) =>
    ruleField(rule, changed[rule.key] ?? rule.default, (value) => {
      const now = { ...changed, [rule.key]: value };
      if (value === rule.default) delete now[rule.key];
      choose({ rules: { ...rules, [variant.name]: now } });
    }),
  );
  const all = h("div", { class: "stack" }, fields, h("p", { class: "note" }, t("home.zero")));
  return fold("rule-options", [h("span", {}, t("home.rules")), tag], all);
}

/**
 * Colour, clock and rules, which one line sums up while they are folded away.
 * @param {Variant} variant
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function optionsField(variant, choices, choose) {
  const rules = choices.rules[variant.name];
  const [preset, count] = [presetOf(variant, rules), Object.keys(rules).length];
  const [seated, timed] = [choices.opponent !== "human", choices.opponent !== "link"];
  const facts = [
    seated && (choices.colour === "random" ? t("home.random") : t(`common.colour.${choices.colour}`)),
    timed && clockName(requestOf(choices).clock),
    preset ? t(`common.preset.${preset.name}`) : count > 0 && t("home.ownRules"),
  ];
  const summary = h("span", { class: "note" }, facts.filter(Boolean).join(" · "));
  const fields = [
    seated && colourField(choices, choose),
    timed && clockField(variant, choices, choose),
    presetField(variant, rules, (set) => choose({ rules: { ...choices.rules, [variant.name]: set } })),
    rulesField(variant, choices, choose),
  ];
  return fold("options", [h("span", {}, t("home.options")), summary], h("div", { class: "fields" }, fields), roomy());
}

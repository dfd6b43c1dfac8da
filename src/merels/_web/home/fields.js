/** The groups of the new-game form. Each writes straight into the choices. */

import { SERVERLESS } from "../core/addresses.js";
import { checkbox, chip, fieldset, segments } from "../core/controls.js";
import { h, own } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { colourName, levelName, ruleValueName } from "../core/words.js";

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
  if (!SERVERLESS) kinds.push(["online", [icon("link"), t("home.opponent.online")]]);
  const row = segments("opponent", kinds, choices.opponent, (opponent) => choose({ opponent }));
  row.classList.add("tall");
  return fieldset(t("home.opponent"), row);
}

/**
 * The ladder from the weakest up, with a new row where the numbered levels begin.
 * @param {string[]} levels
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function levelField(levels, { level }, choose) {
  /** @param {string} name */
  const rung = (name) => /\d+$/.exec(name)?.[0];
  const numbered = levels.findIndex(rung);
  const rows = [levels.slice(0, numbered), levels.slice(numbered)].map((names) => {
    /** @type {[string, Child, string][]} */
    const options = names.map((name) => [name, rung(name) ?? levelName(name), levelName(name)]);
    return segments("level", options, level, (name) => choose({ level: name }));
  });
  const about = t(rung(level) ? "home.ladder" : `home.level.${level}`);
  return fieldset(
    t("home.level"),
    h("div", { class: "levels ladder" }, rows, h("p", { class: "note" }, about)),
  );
}

/**
 * Mark the levels that are beaten. The buttons stay, since one may be being pressed.
 * @param {HTMLElement} form
 * @param {import("../api/schema.js").TrainingView} progress
 */
export function markBeaten(form, { ladder }) {
  for (const { level } of ladder.filter(({ beaten }) => beaten)) {
    const radio = form.querySelector(`[name=level][value=${level}]`);
    const label = t("common.pair", { name: levelName(level), value: t("progress.beaten") });
    radio?.setAttribute("aria-label", label);
    radio?.parentElement?.classList.add("beaten");
  }
}

/**
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function colourField(choices, choose) {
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
   * @param {"seconds" | "minutes" | "increment"} name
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
    });
    input.addEventListener(
      "input",
      () => input.validity.valid && (choices[name] = input.valueAsNumber),
    );
    return h("label", { class: "amount" }, input, t(`home.unit.${name}`));
  };
  /** @type {[string, Child][]} */
  const kinds = ["move", "total", "none"].map((kind) => [kind, t(`home.clock.${kind}`)]);
  const timeout = h("p", { class: "note grow" }, t(`home.timeout.${variant.timeout}`));
  /** @type {Record<string, Child>} */
  const amounts = {
    move: [amount("seconds", 1, 86400), timeout],
    total: [amount("minutes", 1, 1440), amount("increment", 0, 600)],
  };
  return fieldset(
    t("home.clock"),
    segments("clock", kinds, choices.clock, (clock) => choose({ clock })),
    choices.clock in amounts && h("div", { class: "amounts" }, amounts[choices.clock]),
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
  const options = values.map((word) =>
    h("option", { value: word, selected: word === value }, ruleValueName(key, word)),
  );
  const control =
    kind === "choice"
      ? h("select", { name: key }, options)
      : h("input", { type: "number", name: key, min: 0, max: most, required: true, value });
  control.addEventListener("input", () => {
    const small = Number(control.value) > 0 && Number(control.value) < least;
    control.setCustomValidity(small ? t("home.range", { least, most }) : "");
    if (control.validity.valid) set(kind === "number" ? `${Number(control.value)}` : control.value);
  });
  return h("label", { class: "rule" }, label, control);
}

/**
 * @param {Variant} variant
 * @param {Choices} choices
 * @param {{open: boolean}} fold whether the options are unfolded, kept between drawings
 */
export function rulesField(variant, choices, fold) {
  const changed = (choices.rules[variant.name] ??= {});
  const tag = own(h("span", { class: "tag" }));
  const count = () => {
    const { length } = Object.keys(changed);
    tag.textContent = length ? t("home.changed", { count: length }) : t("home.usual");
    tag.classList.toggle("live", length > 0);
  };
  count();
  const fields = variant.rules.map((rule) =>
    ruleField(rule, changed[rule.key] ?? rule.default, (value) => {
      if (value === rule.default) delete changed[rule.key];
      else changed[rule.key] = value;
      count();
    }),
  );
  const details = h(
    "details",
    { class: "options", open: fold.open, ontoggle: (event) => (fold.open = event.target.open) },
    h("summary", {}, icon("forward"), t("home.rules"), tag),
    h("div", { class: "stack" }, fields, h("p", { class: "note" }, t("home.zero"))),
  );
  // A folded field could not show why it keeps the game from starting.
  details.addEventListener("invalid", () => (details.open = true), true);
  return own(details);
}

/** Choosing a game's rules by the name that its players know, with what that name changes. */

import { thumbnail } from "../board/drawing.js";
import { fieldset, segments } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { presetOf } from "../core/variants.js";

/** @import { PresetView as Preset, VariantView as Variant } from "../api/schema.js" */

const STANDARD = "standard";

/**
 * @param {Variant} variant
 * @param {Preset} preset
 */
function difference(variant, { name, position, move, after, one_way }) {
  const [origin, target] = [`${move.origin}`, `${move.target}`];
  const picture = one_way
    ? thumbnail(variant, after, {
        arrows: [{ from: target, to: origin, tone: "bad" }],
        rings: [{ point: origin, tone: "bad" }],
      })
    : thumbnail(variant, position, {
        arrows: move.origin ? [{ from: origin, to: target, tone: "good" }] : [],
        rings: [
          ...(move.target && !move.origin ? [{ point: target, tone: /** @type {const} */ ("good") }] : []),
          ...move.removals.map((point) => ({ point, tone: /** @type {const} */ ("bad") })),
        ],
      });
  const line = h("p", { class: "note" }, t(`common.differs.${name}`));
  return h("div", { class: "differs" }, picture, line);
}

/**
 * @param {Variant} variant
 * @param {Record<string, string>} rules the changed keys
 * @param {(rules: Record<string, string>) => void} choose
 */
export function presetField(variant, rules, choose) {
  const { presets } = variant;
  if (!presets.length) return null;
  /** @type {[string, string][]} */
  const options = presets.map(({ name }) => [name, t(`common.preset.${name}`)]);
  options.splice(presets.filter((one) => one.official).length, 0, [STANDARD, t("common.standard")]);
  const preset = presetOf(variant, rules);
  const chosen = preset?.name ?? (Object.keys(rules).length ? "" : STANDARD);
  const row = segments("preset", options, chosen, (name) =>
    choose({ ...presets.find((one) => one.name === name)?.rules }),
  );
  return fieldset(t("common.presets"), row, preset && difference(variant, preset));
}

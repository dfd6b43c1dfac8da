/** /variants: the visitor's own games. One is made from a board of ours, or added from its file. */

import * as backend from "../api/backend.js";
import { ApiError, explain } from "../api/errors.js";
import { thumbnail } from "../board/drawing.js";
import {
  button,
  checkbox,
  complain,
  confirm,
  dropdown,
  fieldset,
  filePicker,
  guarded,
  pick,
} from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { variantName } from "../core/words.js";
import { save } from "../files/download.js";
import { ruleField } from "../home/fields.js";

/** @import { VariantView as Variant } from "../api/schema.js" */

const FEWEST = 3;

/** It outlives a change of language, which draws the page anew. */
const design = {
  title: "",
  board: "nine",
  pieces: 9,
  slide_while_placing: false,
  first_mill_wins: false,
  /** @type {Record<string, string>} */
  rules: {},
};

/** @param {Variant} variant The home page, with this game chosen. */
function choose({ name }) {
  remember("choices", { ...recall("choices", {}), variant: name });
  return navigate("/");
}

/** @param {Variant[]} variants One game for each board on which ours make mills. */
function boardsOf(variants) {
  const ours = variants.filter(({ family, definition }) => family === "mills" && !definition);
  return ours.filter((one) => one === ours.find(({ lines }) => `${lines}` === `${one.lines}`));
}

/** @param {Variant[]} boards */
async function maker(boards) {
  const form = h("form", { class: "card stack", onsubmit: guarded(make) });
  /** The rule keys that a game takes follow from the rest of its design. */
  const draft = () => backend.draftVariant({ ...design, title: "-", rules: {} });
  let drafted = await draft();
  let changes = 0;

  async function make() {
    const { rules: keys } = await draft();
    const rules = Object.entries(design.rules).filter(([key]) => keys.some((rule) => rule.key === key));
    const made = await backend.makeVariant({ ...design, title: design.title.trim(), rules: Object.fromEntries(rules) });
    design.title = "";
    await choose(made);
  }

  /** @param {Partial<typeof design>} change */
  async function set(change) {
    Object.assign(design, change);
    const [turn, answer] = [++changes, await draft()];
    if (turn === changes) drafted = answer;
    draw();
  }

  /** @param {Partial<typeof design>} change */
  const alter = (change) => set(change).catch(complain);

  function draw() {
    const cards = boards.map((board) =>
      pick("board", board.name, board.name === design.board, () => alter({ board: board.name, pieces: board.pieces }), [
        thumbnail(board, board.start),
        h("strong", {}, variantName(board)),
      ]),
    );
    const most = Math.floor(drafted.points.length / 2);
    const counts = Array.from({ length: most - FEWEST + 1 }, (_, at) => [at + FEWEST]);
    const count = { "data-key": "pieces", onchange: (/** @type {any} */ { target }) => alter({ pieces: Number(target.value) }) };
    const oninput = (/** @type {any} */ { target }) => (design.title = target.value);
    const title = { type: "text", required: true, pattern: ".*\\S.*", maxlength: 60, value: design.title, "data-key": "title", oninput };
    fill(
      form,
      h("h2", {}, t("variants.make")),
      fieldset(t("variants.board"), h("div", { class: "picks" }, cards)),
      h("label", { class: "rule" }, t("variants.pieces"), dropdown(count, counts, design.pieces)),
      checkbox(t("variants.early"), design.slide_while_placing, (on) => alter({ slide_while_placing: on })),
      checkbox(t("variants.firstMill"), design.first_mill_wins, (on) => alter({ first_mill_wins: on })),
      drafted.rules.map((rule) => ruleField(rule, design.rules[rule.key] ?? rule.default, (value) => (design.rules[rule.key] = value))),
      h("p", { class: "note" }, t("home.zero")),
      h("label", { class: "stack" }, t("variants.name"), h("input", title)),
      h("button", { class: "button primary" }, t("variants.save")),
    );
  }

  draw();
  return form;
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ catalogue, setTitle }) {
  setTitle(t("common.nav.variants"));
  const list = h("ul", { class: "stack" });
  const problems = h("div", { class: "stack", role: "alert" });

  /**
   * @param {Variant} variant
   * @param {string} file
   */
  function entry(variant, file) {
    const name = variantName(variant);
    async function remove() {
      const question = { title: t("variants.deleteAsk", { name }), body: t("variants.deleteHow"), yes: t("variants.delete"), danger: true };
      if (await confirm(question)) await backend.deleteVariant(variant.name).then(() => show());
    }
    const ways = [
      button(t("common.nav.play"), () => choose(variant), { class: "button primary" }),
      button(t("variants.download"), () => save(`${variant.name}.toml`, file, "application/toml")),
      button(t("variants.delete"), remove),
    ];
    const words = h("div", { class: "stack" }, h("h2", {}, h("bdi", {}, name)), h("div", { class: "row" }, ways));
    return h("li", { class: "card own-board", "data-key": variant.name }, thumbnail(variant, variant.start), words);
  }

  /** @param {unknown[]} [refused] */
  async function show(refused = []) {
    const { variants, files, faults } = await backend.ownVariants();
    fill(list, variants.map((variant) => entry(variant, files[variant.name])));
    fill(problems, [...refused, ...faults.map(ApiError.from)].map((error) => h("p", {}, explain(error))));
  }

  /** @param {File[]} files */
  async function add(files) {
    /** @type {unknown[]} */
    const refused = [];
    for (const file of files) await backend.addVariant(file).catch((error) => refused.push(error));
    await show(refused);
  }

  const [form] = await Promise.all([maker(boardsOf(catalogue.variants)), show()]);
  const heading = [h("h1", {}, t("common.nav.variants")), filePicker(t("variants.add"), add, { accept: ".toml", multiple: true })];
  return h(
    "div",
    { class: "page narrow variants" },
    h("div", { class: "row apart" }, heading),
    h("p", { class: "muted" }, t("variants.about")),
    problems,
    list,
    form,
  );
}

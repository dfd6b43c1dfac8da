/** /analysis/setup: put any position on the board, under any rules. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { BoardView } from "../board/board.js";
import { COLOURS, formatPosition, parsePosition, pointsOf, stonesOf } from "../board/notation.js";
import { TableView } from "../board/tabletop.js";
import { here } from "../core/addresses.js";
import { button, chip, dropdown, fieldset, guarded, segments } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { colourName, variantChoices } from "../core/words.js";
import { ruleField } from "../home/fields.js";
import { openLine, queryOf, startOf } from "../study/address.js";

/** @import { Colour, Stone } from "../board/notation.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  visit.setTitle(t("study.setup"));
  const { board: opened, variant } = await openLine(visit);
  const begun = queryOf(variant, startOf(opened));
  const kept = recall("setup", { begun: "", position: "", rules: opened.rules });
  const draft = kept.begun === begun ? kept : undefined;
  // A reload or another language finds the position as it was left, even if it is not yet legal.
  const keepDraft = () => remember("setup", { begun, position: formatPosition(position), rules });
  const { path } = here();
  visit.signal.addEventListener("abort", () => here().path === path || remember("setup", {}));
  const rules = draft?.rules ?? { ...opened.rules };
  let position = parsePosition(draft?.position ?? opened.frames[0].position);
  /** @type {Stone} */
  let brush = "white";
  const board = new BoardView({ layout: variant, hooks: true, onPoint: paint });
  const table = new TableView(variant, board);
  const fields = h("div", { class: "stack" });
  const fault = h("p", { class: "fault", role: "alert" });
  const text = h("input", {
    type: "text",
    spellcheck: "false",
    autocapitalize: "off",
    "aria-label": t("study.position"),
    onchange: () => read().catch(() => {}),
  });
  const placing = parsePosition(variant.start).hand.white > 0;

  /**
   * A click puts a piece down, or takes one of the same kind away. It leaves the hands alone,
   * unless that would make too many pieces.
   * @param {string} point
   */
  function paint(point) {
    const again = stonesOf(position).get(point) === brush;
    position.pieces.delete(point);
    position.marked = position.marked.filter((other) => other !== point);
    if (again) return draw();
    if (brush === "marked") position.marked.push(point);
    else {
      position.pieces.set(point, brush);
      const room = Math.max(0, variant.pieces - pointsOf(position, brush).length);
      position.hand[brush] = Math.min(position.hand[brush], room);
    }
    draw();
  }

  /** The position in the text field, as the rules read it. */
  async function read() {
    try {
      const asked = { variant: variant.name, rules, position: text.value };
      const start = startOf(await backend.describe(asked));
      if (start.position !== formatPosition(position)) show(start.position);
      return start;
    } catch (error) {
      fill(fault, explain(error));
      throw error;
    }
  }

  /** @param {string} written */
  function show(written) {
    position = parsePosition(written);
    draw();
  }

  /**
   * @template {Stone} Kind
   * @param {string} name
   * @param {Kind[]} kinds
   * @param {Kind} chosen
   * @param {(kind: Kind) => void} choose
   */
  function stones(name, kinds, chosen, choose) {
    /** @type {[string, (Node | string)[]][]} */
    const choices = kinds.map((kind) => [kind, [chip(kind), t(`common.colour.${kind}`)]]);
    return segments(name, choices, chosen, (kind) => {
      choose(/** @type {Kind} */ (kind));
      draw();
    });
  }

  /** @param {Colour} colour */
  function hand(colour) {
    const counts = Array.from({ length: variant.pieces + 1 }, (_, count) => [count]);
    const onchange = (/** @type {any} */ event) => {
      position.hand[colour] = Number(event.target.value);
      draw();
    };
    const choice = dropdown({ name: `${colour}-hand`, "data-key": colour, onchange }, counts, position.hand[colour]);
    return h("label", { class: "row" }, chip(colour), colourName(colour), choice);
  }

  function draw() {
    text.value = formatPosition(position);
    keepDraft();
    board.set({ position: text.value, free: true });
    table.update();
    fill(fault, "");
    const marks = rules["placing-mill"] === "marks" || position.marked.length > 0;
    /** @type {Stone[]} */
    const brushes = marks || brush === "marked" ? [...COLOURS, "marked"] : COLOURS;
    fill(
      fields,
      fieldset(
        t("study.brush"),
        stones("brush", brushes, brush, (kind) => (brush = kind)),
      ),
      fieldset(
        t("study.toMove"),
        stones("turn", COLOURS, position.turn, (colour) => (position.turn = colour)),
      ),
      placing && fieldset(t("study.inHand"), h("div", { class: "row hands" }, COLOURS.map(hand))),
    );
  }

  async function analyse() {
    const start = await read().catch(() => null);
    if (!start) return;
    const [query, back] = [queryOf(variant, start), visit.query.get("back") ?? ""];
    // With nothing changed, the analysis that was left goes on, with its moves and comments.
    const unchanged = query === begun && back.startsWith("/analysis");
    await navigate(unchanged ? back : `/analysis?${query}`);
  }

  const onchange = (/** @type {any} */ event) =>
    navigate(`/analysis/setup?variant=${event.target.value}`, { replace: true });
  const keys = variant.rules
    .filter(({ key }) => key !== "first")
    .map((rule) =>
      ruleField(rule, rules[rule.key], (value) => {
        rules[rule.key] = value;
        draw();
      }),
    );
  draw();
  return h(
    "form",
    { class: "study editor", onsubmit: guarded(analyse) },
    h("header", {}, h("h1", {}, t("study.setup"))),
    table.element,
    h(
      "div",
      { class: "aside" },
      h(
        "div",
        { class: "pane stack" },
        dropdown({ "aria-label": t("common.games"), onchange }, variantChoices(visit.catalogue.variants), variant.name),
        fields,
        h(
          "div",
          { class: "answers" },
          button(t("study.clear"), () => show("W:W:B:H0,0")),
          button(t("study.reset"), () => show(variant.start)),
        ),
        text,
        h(
          "details",
          {},
          h("summary", {}, t("common.nav.rules")),
          h("div", { class: "stack" }, keys),
        ),
      ),
      fault,
      h("button", { class: "button primary" }, t("study.analyse")),
    ),
  );
}

/** /train/endings/VARIANT/NAME: win or hold one ending. The address keeps the moves so far. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { formatPosition } from "../board/notation.js";
import { hrefOf } from "../core/addresses.js";
import { button, chip } from "../core/controls.js";
import { assign, fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { replaceAddress } from "../core/router.js";
import { resultReason } from "../core/words.js";
import { EndingDrill } from "../repertoire/endingDrill.js";
import { linkButton, openGame } from "../repertoire/frame.js";
import { movesIn, queryOf } from "../study/address.js";
import { exercisePage } from "../study/taskCard.js";
import { limitNote, worthTag, written } from "../study/words.js";

/** @import { EndingStateView } from "../api/schema.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { params, query, signal } = visit;
  const { variant, home } = openGame(visit, "/train/endings");
  const { endings } = await backend.listEndings(variant.name);
  const ending = endings.find(({ name }) => name === params.name);
  if (!ending) throw new ApiError("no-page");
  const { name, own, other, positions, tally } = ending;
  const wins = ending.aim === "win";
  const number = query.has("n") ? Number(query.get("n")) - 1 : tally.tries % positions.length;
  if (!positions[number]) throw new ApiError("no-page");
  const title = t("endings.material", { own, other });
  visit.setTitle(title);

  const drill = new EndingDrill({ variant, ending, number, onChange: draw, signal });
  const { lineBoard } = drill;
  const [heading, value] = [h("h2"), h("span")];
  const [aim, feedback] = [h("p", { class: "why" }), h("p", { class: "feedback" })];
  const [footnote, buttons] = [h("div"), h("div", { class: "answers" })];
  const card = h(
    "section",
    { class: "pane moment" },
    h("div", { class: "verdict" }, heading, value),
    h("div", { class: "words", role: "status" }, aim, feedback, footnote),
    buttons,
  );

  /**
   * @param {string} key
   * @param {import("../core/dom.js").Child} label
   * @param {() => unknown} action
   */
  const act = (key, label, action, primary = false) =>
    button(label, action, {
      class: primary ? "button primary" : "button",
      "data-key": key,
      "data-once": true,
    });

  /** @param {EndingStateView} standing */
  function playing({ moves_left: count }) {
    return {
      sign: chip(drill.colour),
      title: wins ? t("endings.win") : t("endings.hold"),
      aim: count === null ? t("endings.toWin") : t("endings.toHold", { count }),
      note: drill.busy ? "" : lineBoard.instruction,
      actions: [
        act("main", [icon("hint"), t("game.hint")], () => drill.hint()),
        act("restart", [icon("again"), t("endings.restart")], () => drill.restart()),
      ],
    };
  }

  /** @param {EndingStateView} standing */
  function slipped({ worth, reply }) {
    const move = written(drill.moves[drill.moves.length - 1]);
    let why = worth.value === "loss" ? "endings.loses" : "endings.draws";
    if (worth.rule) why = worth.rule === "repetition" ? "endings.repeats" : "endings.tooSlow";
    return {
      sign: null,
      title: wins ? t("endings.winSlipped") : t("endings.drawSlipped"),
      aim: t(why, { move }),
      note: reply ? t("endings.answer", { move: written(reply) }) : "",
      actions: [
        act("main", [icon("undo"), t("game.takeback")], () => drill.takeBack(), true),
        act("reveal", [icon("eye"), t("learn.reveal")], () => drill.reveal()),
        act("restart", t("endings.restart"), () => drill.restart()),
      ],
    };
  }

  function done() {
    const next = `${home}/${name}?n=${((number + 1) % positions.length) + 1}`;
    const study = `/analysis?${queryOf(variant, lineBoard.start, drill.moves)}&ply=0`;
    return {
      sign: icon("check"),
      title: wins ? t("endings.won") : t("endings.held"),
      aim: drill.helped ? t("endings.helped") : t("endings.clean"),
      note: "",
      actions: [linkButton(next, t("endings.next"), true), linkButton(study, t("study.analyse"))],
    };
  }

  function draw() {
    const { standing, moves, helped } = drill;
    if (!standing || signal.aborted) return;
    const { state, worth } = standing;
    const parts = [`n=${number + 1}`, moves.length && `moves=${moves}`, helped && "helped=1"];
    replaceAddress(`${home}/${name}?${parts.filter(Boolean).join("&")}`);
    const shown = { playing, slipped, done }[state](standing);
    const result = lineBoard.described?.result;
    assign(card, { "data-mood": { playing: "", slipped: "bad", done: "good" }[state] });
    assign(card, { "aria-busy": drill.busy && "true" });
    fill(heading, shown.sign, h("span", {}, shown.title));
    fill(value, state !== "done" && worthTag(worth));
    fill(aim, shown.aim);
    const position = formatPosition(lineBoard.board.entry.position);
    fill(feedback, result ? resultReason(result, position) : shown.note);
    fill(footnote, limitNote([worth]));
    fill(buttons, shown.actions);
  }

  drill.helped = query.has("helped");
  await drill.resume(movesIn(query));
  draw();
  const count = t("endings.position", { title, number: number + 1, all: positions.length });
  const links = positions.map((_, at) => {
    const href = hrefOf(`${home}/${name}?n=${at + 1}`);
    return h("a", { href, "aria-current": at === number && "page" }, at + 1);
  });
  const picker = h(
    "nav",
    { class: "pane positions", "aria-label": t("endings.positions") },
    h("span", { class: "note" }, t("endings.positions")),
    links,
  );
  return exercisePage(count, [home, t("endings.title")], lineBoard.element, card, picker);
}

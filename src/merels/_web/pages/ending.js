/** /train/endings/VARIANT/NAME: win or hold one ending. The address keeps the moves so far. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { formatPosition } from "../board/notation.js";
import { chip, linkButton, pageLink } from "../core/controls.js";
import { assign, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { replaceAddress } from "../core/router.js";
import { resultReason } from "../core/words.js";
import { EndingDrill } from "../repertoire/endingDrill.js";
import { openGame } from "../repertoire/frame.js";
import { movesIn, queryOf } from "../study/address.js";
import { exercisePage, onwardLink, taskButton, TaskCard } from "../study/taskCard.js";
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
  const card = new TaskCard();

  /** @param {EndingStateView} standing */
  function playing({ moves_left: count }) {
    return {
      sign: chip(drill.colour),
      title: wins ? t("endings.win") : t("endings.hold"),
      aim: count === null ? t("endings.toWin") : t("endings.toHold", { count }),
      note: drill.busy ? "" : lineBoard.instruction,
      actions: [
        taskButton("main", [icon("hint"), t("game.hint")], () => drill.hint()),
        taskButton("restart", [icon("again"), t("endings.restart")], () => drill.restart()),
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
        taskButton("main", [icon("undo"), t("game.takeback")], () => drill.takeBack(), true),
        taskButton("reveal", [icon("eye"), t("learn.reveal")], () => drill.reveal()),
        taskButton("restart", t("endings.restart"), () => drill.restart()),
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
      actions: [onwardLink(next, t("endings.next")), linkButton(study, t("study.analyse"))],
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
    const position = formatPosition(lineBoard.board.entry.position);
    const feedback = h("p", { class: "feedback" }, result ? resultReason(result, position) : shown.note);
    assign(card.element, { "aria-busy": drill.busy && "true" });
    card.show({
      mood: { playing: "", slipped: "bad", done: "good" }[state],
      heading: [shown.sign, h("span", {}, shown.title)],
      tag: state !== "done" && worthTag(worth),
      words: [h("p", { class: "why" }, shown.aim), feedback, limitNote([worth])],
      buttons: shown.actions,
    });
  }

  drill.helped = query.has("helped");
  await drill.resume(movesIn(query));
  draw();
  const count = t("endings.position", { title, number: number + 1, all: positions.length });
  const links = positions.map((_, at) =>
    pageLink(`${home}/${name}?n=${at + 1}`, at + 1, { "aria-current": at === number && "page" }),
  );
  const picker = h(
    "nav",
    { class: "pane positions", "aria-label": t("endings.positions") },
    h("span", { class: "note" }, t("endings.positions")),
    links,
  );
  return exercisePage(count, [home, t("endings.title")], lineBoard.element, card.element, picker);
}

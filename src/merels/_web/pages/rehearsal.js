/** /train/lines/VARIANT/ITEM: one saved line, or one trap to avoid or to spring. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { opponent } from "../board/notation.js";
import { button, chip, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { refresh } from "../core/router.js";
import { colourName } from "../core/words.js";
import { explorerAddress, numbered, openGame } from "../repertoire/frame.js";
import { nextRehearsal } from "../repertoire/rehearsals.js";
import { Exercise } from "../study/exercise.js";
import { exercisePage, onwardLink, TaskCard } from "../study/taskCard.js";
import { written } from "../study/words.js";

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { variant, home } = openGame(visit, "/train/lines");
  const { item } = visit.params;
  const repertoire = await backend.listLines(variant.name);
  const line = repertoire.lines.find(({ id }) => id === item);
  const trap = repertoire.traps.find(({ id }) => [`${id}-avoid`, `${id}-spring`].includes(item));
  const subject = line ?? trap;
  if (!subject) throw new ApiError("no-page");
  const { prelude, steps } = await backend.rehearsal(variant.name, item);
  const springs = item.endsWith("-spring");
  const colour = springs ? opponent(subject.colour) : subject.colour;
  const title = trap
    ? t("openings.trap", { number: repertoire.traps.indexOf(trap) + 1 })
    : line?.name || t("openings.lineFor", { colour: colourName(colour) });
  visit.setTitle(title);

  /** A try counts once: at its first slip or hint, or at an end that came without one. */
  const save = async (/** @type {string} */ state) =>
    state !== "helped" && backend.countRehearsal(variant.name, item, state === "solved");
  const exercise = new Exercise({
    variant,
    position: variant.start,
    steps,
    progress: { state: null, save },
    onChange: draw,
    signal: visit.signal,
  });
  const { lineBoard } = exercise;
  exercise.moves = [...prelude];
  if (lineBoard.board.flipped !== (colour === "black")) lineBoard.flip();
  const card = new TaskCard();
  const blunder = written(trap?.blunder ?? "pass");
  const mends = steps[steps.length - 1].task === "mend";
  const slip = written(line?.moves[prelude.length + 2 * (steps.length - 1)] ?? "pass");

  function ask() {
    const { task, accept, mirrors } = steps[exercise.at];
    const move = written(accept[0]);
    const astray = mirrors.includes(exercise.tried) ? t("openings.mirrored") : t("openings.astray");
    const [aim, wrong] = {
      recall: [t("openings.task.recall"), astray],
      fork: [t("openings.task.fork", { move }), astray],
      lure: [t("openings.task.lure", { move }), astray],
      punish: [t("openings.task.punish", { move: blunder }), t("learn.wrong.win")],
      avoid: [t("openings.task.avoid"), t("learn.wrong.draw")],
      mend: [t("openings.task.mend", { move: slip }), t("openings.worse")],
    }[task];
    card.ask(exercise, [chip(colour), t("openings.youPlay", { colour: colourName(colour) })], aim, wrong);
  }

  function draw() {
    if (exercise.phase !== "done") return ask();
    const moves = line && !mends ? line.moves : exercise.moves;
    const right = steps[steps.length - 1].accept.map(written).join(", ");
    const facts = { move: blunder, percent: trap?.percent ?? 0, moves: right };
    const lesson = trap
      ? t(springs ? "openings.sprung" : "openings.avoided", facts)
      : mends && t("openings.mended", { move: slip });
    const next = nextRehearsal(repertoire, trap ? "traps" : "lines", item);
    const explore = explorerAddress(variant, trap?.moves ?? moves, colour);
    card.finish(
      exercise.helped || mends ? t("learn.helped") : t("openings.clean"),
      [lesson && h("p", { class: "why" }, lesson), h("p", { class: "note" }, numbered(variant, moves))],
      [
        next && onwardLink(`${home}/${next}`, t("openings.next")),
        button(t("learn.again"), refresh),
        linkButton(explore, t("openings.explore")),
      ],
    );
  }

  await lineBoard.show(prelude, true);
  draw();
  return exercisePage(title, [home, t("openings.trainer")], lineBoard.element, card.element);
}

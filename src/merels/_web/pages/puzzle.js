/** /puzzles/VARIANT/ID: one puzzle. A theme and a difficulty in the query choose the next. */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { parsePosition } from "../board/notation.js";
import { chip, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName, variantName } from "../core/words.js";
import { queryOf } from "../study/address.js";
import { Exercise, progressIn } from "../study/exercise.js";
import { isDone, nextPuzzle, openExercises, pips, streakText, today } from "../study/curriculum.js";
import { exercisePage, onwardLink, TaskCard } from "../study/taskCard.js";
import { pointText, writtenLine } from "../study/words.js";

/** @import { Listed } from "../study/types.js" */

/** @param {import("../core/router.js").Visit} visit */
export async function mount(visit) {
  const { params, query, signal } = visit;
  let { variant, listing } = await openExercises(visit, "puzzles");
  /** @type {Listed | undefined} */
  const listed = listing.puzzles.find((/** @type {Listed} */ { id }) => id === params.id);
  if (!listed) throw new ApiError("no-page");
  const puzzle = await backend.puzzle(variant.name, listed.id);
  const title = t(listed.id === listing.daily.id ? "learn.daily" : "learn.puzzle");
  visit.setTitle(title);
  /** @type {string[][]} */
  const [solution, sequel] = [puzzle.solution, puzzle.sequel].map((text) =>
    text.split(" ").filter(Boolean),
  );
  const steps = solution.flatMap((move, ply) =>
    ply % 2 ? [] : { accept: [move], replies: solution.slice(ply + 1, ply + 2) },
  );
  const { turn } = parsePosition(puzzle.position);
  const progress = progressIn(variant, "puzzle", listed.id, listed.state);

  /** @param {import("../study/types.js").State} state */
  async function save(state) {
    await progress.save(state);
    if (state !== "tried") listing = await backend.puzzles(variant.name, today());
  }

  const exercise = new Exercise({
    variant,
    position: puzzle.position,
    steps,
    sequel,
    progress: { ...progress, save },
    onChange: draw,
    signal,
  });
  const card = new TaskCard();
  const listAddress = `/puzzles/${variant.name}`;
  const filter = `${query}` && `?${query}`;
  const moves = Math.ceil(puzzle.plies / 2);

  /** What finishing has come to. A puzzle that was done before changes no rating. */
  const scoreLine = () => {
    const { score } = listing;
    const change = score.changes[listed.id];
    const rating =
      isDone(listed) || change === undefined
        ? null
        : t("learn.ratingNow", {
            rating: score.rating,
            change: `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
          });
    const facts = [rating, score.today && streakText(score)].filter(Boolean);
    return facts.length > 0 && h("p", { class: "score" }, facts.join(" · "));
  };

  function draw() {
    const { phase, helped, at } = exercise;
    const facts = { colour: colourName(turn), count: moves - at };
    if (phase !== "done") {
      const aim = t(`learn.goal.${puzzle.goal}`, facts);
      const wrong = t(`learn.wrong.${puzzle.goal}`, facts);
      const heading = [chip(turn), t("game.turn", facts)];
      return card.ask(exercise, heading, aim, wrong, true);
    }
    const line = [...solution, ...sequel];
    const study = `/analysis?${queryOf(variant, exercise.lineBoard.start, line)}&ply=0`;
    const next = nextPuzzle(listing, query, params.id);
    const onward = next ? `${listAddress}/${next.id}${filter}` : listAddress;
    const words = [
      scoreLine(),
      h(
        "p",
        { class: "why" },
        h("b", {}, t(`learn.theme.${puzzle.theme}`)),
        " · ",
        t(`learn.about.${puzzle.theme}`),
      ),
      puzzle.reason && h("p", { class: "explanation" }, pointText(puzzle.reason, turn)),
      h("details", { class: "note" }, h("summary", {}, t("learn.line")), writtenLine(line)),
      puzzle.limited && h("p", { class: "note" }, t("study.limited")),
    ];
    const ways = [onwardLink(onward, t("learn.nextPuzzle")), linkButton(study, t("study.analyse"))];
    card.finish(t(helped ? "learn.helped" : "learn.solved"), words, ways);
  }

  await exercise.begin();
  draw();
  const about = pips(listed.difficulty);
  return exercisePage(title, [listAddress, variantName(variant), about], exercise.lineBoard.element, card.element);
}

/** /import: games from a file or from the clipboard, into "My games" or into a study. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { gameEntry } from "../club/entry.js";
import { checkbox, dropdown, filePicker, guarded, linkButton } from "../core/controls.js";
import { fill, h, own } from "../core/dom.js";
import { dateOnly, has, t } from "../core/i18n.js";
import { recall, remember } from "../core/prefs.js";
import { navigate } from "../core/router.js";
import { resultName, variantChoices } from "../core/words.js";
import { describeProblem } from "../files/download.js";

/** @import { CatalogueView as Catalogue } from "../api/schema.js" */

const PROBLEMS_SHOWN = 50;
const EXAMPLE = "1. d2 d6 2. f4 b4 3. f2 f6 4. b2xf6";

/** What was typed outlives a change of language, which draws the page anew. */
let draft = "";

/**
 * @param {Catalogue} catalogue
 * @param {import("../api/schema.js").ImportView} answer
 */
function imported(catalogue, { games: ids, first }) {
  if (!ids.length) return [];
  const entries = first.map((game) =>
    gameEntry(catalogue, game, {
      tag: game.result && h("span", { class: "tag" }, resultName(game.result)),
      when: game.date ? dateOnly(game.date) : undefined,
      open: t("files.open"),
      more: linkButton(`/analysis/${game.id}`, t("common.nav.analysis")),
    }),
  );
  const rest = linkButton("/games", t("common.nav.games"));
  return [h("ul", { class: "stack" }, entries), ids.length > entries.length && rest];
}

/** @param {import("../api/schema.js").ProblemView[]} problems */
function leftOut(problems) {
  const listed = problems.slice(0, PROBLEMS_SHOWN);
  const count = problems.length - listed.length;
  return h(
    "section",
    { class: "card stack problems" },
    h("h2", {}, t("files.leftOut", { count: problems.length })),
    h("ul", { class: "stack" }, ...listed.map((one) => h("li", {}, describeProblem(one)))),
    count > 0 && h("p", { class: "muted" }, t("files.more", { count })),
  );
}

/**
 * @param {import("../api/schema.js").ImportView} answer
 * @param {string} name the visitor's in the file, if they gave one
 */
function tally({ games: { length: added }, known, mine, analyses }, name) {
  const sentences = [
    added > 0 && t("files.imported", { count: added }),
    analyses > 0 && t("files.analyses", { count: analyses }),
    known > 0 && t("files.known", { count: known }),
    mine > 0 && t("files.mine", { count: mine }),
    name && !mine && added + known > 0 && t("files.notNamed", { name }),
  ];
  return sentences.filter(Boolean).join(" ") || t("files.none");
}

/** @param {string} name */
const encodingName = (name) =>
  has(`files.encoding.${name}`) ? `${t(`files.encoding.${name}`)} (${name})` : name;

/**
 * Says which encoding was assumed for a file that is not Unicode, and offers the others.
 * @param {string[]} encodings
 * @param {string} assumed
 * @param {(encoding: string) => unknown} choose
 */
function encodingChoice(encodings, assumed, choose) {
  const choices = [...new Set([...encodings, assumed])].map((name) => [name, encodingName(name)]);
  const choice = dropdown({ onchange: (event) => choose(event.target.value) }, choices, assumed);
  return h(
    "section",
    { class: "card stack" },
    h("p", {}, t("files.assumed", { encoding: encodingName(assumed) })),
    h("label", { class: "stack" }, t("files.encoding"), choice),
  );
}

/**
 * What became of one file. `take` imports it, and tells whether every game could be read.
 * @param {Catalogue} catalogue
 * @param {File | string} file
 * @param {{variant: string, player: string}} wishes
 * @param {"game" | "study" | "only study"} as the only study opens at once, if all is well
 */
function reportOn(catalogue, file, wishes, as) {
  const status = h("p", { role: "status" });
  const decoding = h("div");
  const report = h("div", { class: "stack" });

  /** @type {string | undefined} a chapter of the study that the file has become */
  let chapter;

  /** @param {string} [chosen] */
  async function takeStudy(chosen) {
    const name = file instanceof File ? file.name.replace(/(?<=.)\.\w+$/, "") : t("files.study.nameless");
    const misread = chapter;
    const study = await backend.openStudy(file, { name, variant: wishes.variant, encoding: chosen });
    const { problems, encoding, chapters } = study;
    chapter = chapters[0]?.key;
    if (misread && misread !== chapter) await backend.deleteStudy(misread);
    const address = `/analysis?notes=${chapter}`;
    if (encoding) fill(decoding, encodingChoice(catalogue.encodings, encoding, take));
    const link = chapter && linkButton(address, t("files.open"), true);
    fill(report, problems.length > 0 && leftOut(problems), link);
    fill(status, chapter ? t("files.study.made", { name: study.name, count: chapters.length }) : t("files.none"));
    if (as === "only study" && !problems.length && !encoding && !chosen && status.isConnected) await navigate(address);
    return !problems.length;
  }

  /** @param {string} [chosen] the encoding to read it in, where the assumed one was wrong */
  async function take(chosen) {
    fill(status, t("files.reading"));
    fill(report);
    try {
      if (as !== "game") return await takeStudy(chosen);
      const answer = await backend.importRecords(file, { ...wishes, encoding: chosen });
      const { problems, encoding } = answer;
      if (encoding) fill(decoding, encodingChoice(catalogue.encodings, encoding, take));
      fill(report, problems.length > 0 && leftOut(problems), imported(catalogue, answer));
      fill(status, tally(answer, wishes.player));
      return !problems.length;
    } catch (error) {
      fill(status, explain(error));
      return false;
    }
  }

  return { element: [status, decoding, report], take };
}

/** @param {import("../core/router.js").Visit} visit */
export function mount({ catalogue, query, setTitle }) {
  setTitle(t("files.title"));
  const text = h("textarea", { rows: 8, placeholder: EXAMPLE, spellcheck: "false" }, draft);
  text.addEventListener("input", () => (draft = text.value));
  const variant = dropdown({}, [["", t("files.automatic")], ...variantChoices(catalogue.variants)]);
  const player = h("input", { type: "text", maxlength: 100, value: recall("nameInFiles", "") });
  const reports = h("div", { class: "stack" });
  let study = query.get("as") === "study";
  const whose = h("label", { class: "stack", hidden: study }, t("files.player"), player);
  const asStudy = checkbox(t("files.study"), study, (checked) => (whose.hidden = study = checked));

  /** Each file gets a report of its own, and is read when the one before is done. @param {(File | string)[]} files */
  async function takeAll(files) {
    const wishes = { variant: variant.value, player: player.value.trim() };
    remember("nameInFiles", wishes.player);
    const sections = /** @type {HTMLElement[]} */ ([]);
    for (const file of files) {
      const { element, take } = reportOn(catalogue, file, wishes, !study ? "game" : files.length > 1 ? "study" : "only study");
      const heading = files.length > 1 && file instanceof File && h("h2", {}, h("bdi", {}, file.name));
      sections.push(own(h("section", { class: "stack" }, heading, element)));
      fill(reports, sections);
      if ((await take()) && typeof file === "string") draft = text.value = "";
    }
    reports.querySelector("[role=status]")?.scrollIntoView({ block: "center" });
  }

  /** @param {DragEvent} event */
  function drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") takeAll([...event.dataTransfer.files]);
  }

  const dropping = { ondragover: drag, ondragleave: drag, ondrop: drag };
  const form = h(
    "form",
    { class: "card stack", onsubmit: guarded(() => takeAll([text.value])), ...dropping },
    h("label", { class: "stack" }, t("files.paste"), text),
    h("label", { class: "stack" }, t("files.variant"), variant),
    asStudy,
    whose,
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary" }, t("common.nav.import")),
      filePicker(t("files.choose"), takeAll, { multiple: true }),
    ),
    h("p", { class: "muted small" }, t("files.formats")),
  );
  return h(
    "div",
    { class: "page narrow import" },
    h("h1", {}, t("files.title")),
    form,
    reports,
  );
}

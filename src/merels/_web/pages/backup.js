/** /backup: all of the visitor's data as one file, out and in again. */

import * as backend from "../api/backend.js";
import { ApiError, explain } from "../api/errors.js";
import { SERVERLESS } from "../core/addresses.js";
import { button, filePicker, narrowPage, pageLink } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { dateTime, t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { saveFile } from "../files/download.js";

/** @param {import("../api/schema.js").LeftOutView} problem */
function leftOut({ table, number, name, time, ...refusal }) {
  const entry = t(table === "games" ? "device.entry.game" : "device.entry", { number });
  const place = [entry, time && dateTime(time), name].filter(Boolean).join(" · ");
  return h("li", {}, t("common.pair", { name: place, value: explain(ApiError.from(refusal)) }));
}

/** @param {import("../api/schema.js").RestoredView} restored */
function tally({ games, documents, progress, known, left_out, problems }) {
  /** @type {[string, number][]} */
  const counts = [
    [t("device.restored.games"), games],
    [t("device.restored.documents"), documents],
    [t("device.restored.progress"), progress],
    [t("device.restored.known"), known],
    [t("device.restored.leftOut"), left_out],
  ];
  const lines = counts.filter(([, value]) => value).map(([name, value]) => h("li", {}, t("common.pair", { name, value })));
  const added = games + documents + progress > 0;
  const whole = added ? "device.restored" : "device.nothingNew";
  const short = added ? "device.restoredInPart" : "device.nothingRestored";
  return [
    h("p", {}, h("strong", {}, t(left_out ? short : whole))),
    h("ul", { class: "muted" }, lines),
    left_out > 0 && h("ul", { class: "stack small left-out" }, problems.map(leftOut)),
    games > 0 && h("p", {}, pageLink("/games", t("common.nav.games"))),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ setTitle, signal }) {
  setTitle(t("device.backup"));
  const report = h("div", { class: "stack", role: "status" });

  /** @param {File[]} files */
  async function restore([file]) {
    const bar = h("progress", { "aria-label": t("device.restoring") });
    fill(report, t("device.restoring"), bar);
    const hear = (/** @type {import("../api/schema.js").RestoreMessage} */ { progress, restored }) => {
      if (progress) bar.value = progress;
      if (restored) fill(report, tally(restored));
    };
    const cutOff = (/** @type {unknown} */ error) => fill(report, explain(error), bar.value > 0 && h("p", {}, t("device.restoreAgain")));
    await backend.restoreMe(file, hear).catch(cutOff);
  }

  const save = async () => saveFile(await backend.exportMe());
  const buttons = [
    button([icon("download"), t("device.save")], save, { class: "button primary" }),
    filePicker(t("device.restore"), restore),
  ];
  const about = h("p", { class: "muted" }, t("device.backupHow"));
  return narrowPage(
    t("device.backup"),
    h("section", { class: "card stack" }, about, h("div", { class: "row" }, buttons), report),
    SERVERLESS && (await import("../offline/device.js")).deviceSection(signal),
  );
}

/** /backup: all of the visitor's data as one file, out and in again. */

import * as backend from "../api/backend.js";
import { explain } from "../api/errors.js";
import { hrefOf, SERVERLESS } from "../core/addresses.js";
import { button, guarded } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { saveFile } from "../files/download.js";

/** @param {import("../api/schema.js").RestoredView} restored */
function tally({ games, documents, progress, known, left_out }) {
  /** @type {[string, number][]} */
  const counts = [
    [t("device.restored.games"), games],
    [t("device.restored.documents"), documents],
    [t("device.restored.progress"), progress],
    [t("device.restored.known"), known],
    [t("device.restored.leftOut"), left_out],
  ];
  const lines = counts.filter(([, value]) => value).map(([name, value]) => h("li", {}, t("common.pair", { name, value })));
  return [
    h("p", {}, h("strong", {}, t(games || documents || progress ? "device.restored" : "device.nothingNew"))),
    h("ul", { class: "muted" }, lines),
    games > 0 && h("p", {}, h("a", { href: hrefOf("/games") }, t("common.nav.games"))),
  ];
}

/** @param {import("../core/router.js").Visit} visit */
export async function mount({ setTitle, signal }) {
  setTitle(t("device.backup"));
  const report = h("div", { class: "stack", role: "status" });
  const picker = h("input", { type: "file", hidden: true });

  async function restore() {
    const [file] = picker.files ?? [];
    if (!file) return;
    fill(report, t("device.restoring"));
    fill(report, await backend.restoreMe(file).then(tally, explain));
    picker.value = "";
  }

  picker.addEventListener("change", guarded(restore));
  const save = async () => saveFile(await backend.exportMe());
  const buttons = [
    button([icon("download"), t("device.save")], save, { class: "button primary" }),
    button(t("device.restore"), () => picker.click()),
    picker,
  ];
  const about = h("p", { class: "muted" }, t("device.backupHow"));
  return h(
    "div",
    { class: "page narrow" },
    h("h1", {}, t("device.backup")),
    h("section", { class: "card stack" }, about, h("div", { class: "row" }, buttons), report),
    SERVERLESS && (await import("../offline/device.js")).deviceSection(signal),
  );
}

/** What the backup page adds where all data is in this browser. */

import * as backend from "../api/backend.js";
import { fileUrl } from "../core/addresses.js";
import { button, confirm, titledCard, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { icon } from "../core/icons.js";
import { changes } from "./bridge.js";
import { homeScreenSteps } from "./homeScreen.js";
import { installButton, offlineLine } from "./status.js";

async function erase() {
  const body = t("device.eraseHow");
  if (!(await confirm({ title: t("club.eraseAsk"), body, yes: t("club.delete"), danger: true }))) return;
  await backend.eraseMe();
  toast(t("club.erased"));
}

/** @param {AbortSignal} signal */
export function deviceSection(signal) {
  const state = h("div", { class: "stack" });

  async function persist() {
    if (!(await navigator.storage.persist())) toast(t("device.notPersisted"));
    await draw();
  }

  async function draw() {
    const safe = await navigator.storage?.persisted().catch(() => false);
    const ask = !safe && navigator.storage && button(t("device.persist"), persist);
    const wipe = button([icon("trash"), t("club.erase")], erase, { class: "button danger" });
    const steps = homeScreenSteps();
    const advice = !safe && !steps && ` ${t("device.installHelps")}`;
    const kept = h("p", { class: "muted" }, t(safe ? "device.persisted" : "device.mayBeCleared"), advice);
    fill(state, offlineLine(), kept, steps, h("div", { class: "row" }, installButton(), ask, wipe));
  }

  changes.addEventListener("change", draw, { signal });
  draw();
  const licences = h("a", { href: fileUrl("licences.txt"), target: "_blank" }, t("device.licences"));
  return [
    titledCard(t("device.here"), state),
    h("p", { class: "small muted" }, t("device.serverless"), " ", licences),
  ];
}

/** The buttons that game files add to the game page and to "My games". */

import * as backend from "../api/backend.js";
import { ApiError } from "../api/errors.js";
import { button, iconButton, linkButton } from "../core/controls.js";
import { loadAreas, t } from "../core/i18n.js";
import { shareGame } from "../share/dialog.js";
import { saveFile } from "./download.js";

await loadAreas(["files"]);

/** @param {import("../game/view.js").GameView} view */
export function extend(view) {
  const exportGame = async () => saveFile(await backend.exportGame(view.game.id));
  async function share() {
    const game = await backend.gameRecord(view.game.id);
    if (!view.signal.aborted) await shareGame(game);
  }
  const tools = () => [
    // Its link to a replay would be taken for the one that a friend can answer.
    !(view.game.by_link && !view.game.result) && iconButton("link", t("share.title"), share),
    iconButton("download", t("files.export"), exportGame),
  ];
  return { tools };
}

async function exportAll() {
  const file = await backend.exportGames();
  if (!file.size) throw new ApiError("no-games");
  saveFile(file);
}

export const headerTools = () => [
  linkButton("/import", t("common.nav.import")),
  button(t("files.exportAll"), exportAll),
];

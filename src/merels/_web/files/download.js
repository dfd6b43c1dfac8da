/** Game files on their way between the visitor's disk and the server. */

import { ApiError, explain } from "../api/errors.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { colourName } from "../core/words.js";

/**
 * Hand the visitor a file.
 * @param {string} name
 * @param {Blob | string} content
 */
export function save(name, content, type = "application/x-chess-pgn") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {File} file */
export const saveFile = (file) => save(file.name, file, "application/octet-stream");

/** @param {import("../api/schema.js").ProblemView} problem why one game of a file was left out */
export function describeProblem({ code, message, details, game, move, line }) {
  const colour = colourName(move?.endsWith("...") ? "black" : "white");
  const places = [
    game && t("files.game", { game }),
    move && t("files.move", { number: parseInt(move), colour }),
    line && t("files.line", { line }),
    move && details.move,
  ];
  const cause = explain(new ApiError(code, details, message));
  return t("common.pair", { name: places.filter(Boolean).join(" · "), value: cause });
}

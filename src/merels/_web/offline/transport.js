/** api/transport.js for the edition without a server: requests go to Python in a worker. */

import { ApiError } from "../api/errors.js";
import { here } from "../core/addresses.js";
import { readJson } from "../core/files.js";
import { recall, remember } from "../core/prefs.js";
import { begin, note, state } from "./bridge.js";
import { firstView, forgetView, keepView, keptView } from "./firstViews.js";

/** @import * as Transport from "../api/transport.js" */
/** @import { GameView as Game, NewGame } from "../api/schema.js" */

/**
 * What every page asks first is answered without Python, which may still be on its way.
 * @type {Record<string, () => Promise<unknown>>}
 */
const AT_HAND = {
  "GET /api/v1/variants": () => readJson("variants.json"),
  "GET /api/v1/me": async () => ({ nickname: "", ranked: false, host: true, ratings: {} }),
};

const STORING = /games$|import|restore|progress|notes/;
/** Python would take the line, so it waits this long for a new board's pictures, unless they are on the device. */
const PICTURES_FIRST = navigator.serviceWorker?.controller ? 0 : 500;
/** And so long for the board itself, in case the visitor never gets there. */
const BOARD_FIRST = 10_000;

/** Holds Python back until `showing` is called. */
let firstSight = Promise.resolve();
let showing = () => {};
/** @type {Promise<void> | undefined} */
let catchingUp;
/** Whether Python has failed to start, so that a board would take moves in vain. */
let failed = false;

/** Firefox puts this to the visitor, so it is asked once, when there is something to keep. */
function askToPersist() {
  if (recall("askedToPersist", false)) return;
  remember("askedToPersist", true);
  navigator.storage?.persist?.().catch(() => {});
}

/** @param {string} cause why the worker has ended */
function failure(cause) {
  failed = true;
  return cause === "no-connection" ? new ApiError("not-downloaded") : new ApiError("no-python");
}

/**
 * @param {string} method
 * @param {string} address
 * @param {unknown} [content] a Blob is sent as it is, and anything else as JSON
 * @param {(part: any) => void} [hear] gets the parts that come before the answer
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
async function post(method, address, content, hear, signal) {
  const body =
    content instanceof Blob
      ? new Uint8Array(await content.arrayBuffer())
      : new TextEncoder().encode(JSON.stringify(content));
  if (signal?.aborted) throw new ApiError("no-connection");
  return new Promise((resolve, reject) => {
    const { end } = begin({ type: "request", method, address, body }, (reply) => {
      try {
        if (reply.failed) throw failure(reply.failed);
        if (reply.error) throw ApiError.from(reply.error);
        if ("part" in reply) hear?.(reply.part);
        else resolve(reply.answer ?? undefined);
      } catch (error) {
        giveUp(error);
      }
    });
    const giveUp = (/** @type {unknown} */ error) => (end("abort"), reject(error));
    signal?.addEventListener("abort", () => giveUp(new ApiError("no-connection")));
  });
}

/** The games that were begun before Python was up, and that it has yet to store, by id. */
const wishes = () => recall("unsentGames", /** @type {Record<string, NewGame>} */ ({}));

async function sendWishes() {
  await firstSight;
  for (let next; (next = Object.entries(wishes())[0]); ) {
    const [id, wish] = next;
    await post("PUT", `/api/page/games/${id}`, wish).catch((error) => {
      if (!state.started) throw error;
    });
    const { [id]: _, ...others } = wishes();
    remember("unsentGames", others);
  }
}

/** Python hears of those games before anything else. */
const caughtUp = () => (catchingUp ??= sendWishes().finally(() => (catchingUp = undefined)));

/** @type {typeof post} */
async function exchange(method, address, ...rest) {
  // The home page is whole without its link to the last game.
  if (!state.started && (method !== "GET" || here().path !== "/")) note({ awaited: true });
  if (method !== "GET" && STORING.test(address)) askToPersist();
  await caughtUp();
  return post(method, address, ...rest);
}

/**
 * Begin a game without Python, if that can be done.
 * @param {NewGame} asked
 */
async function beginEarly(asked) {
  const { game, wish } = (await firstView(asked).catch(() => {})) ?? {};
  if (!game || !wish || state.started) return;
  showing();
  firstSight = new Promise((resolve) => setTimeout((showing = resolve), BOARD_FIRST));
  note({ awaited: true });
  askToPersist();
  keepView(game);
  remember("unsentGames", { ...wishes(), [game.id]: wish });
  return game;
}

/** @type {typeof Transport.request} */
export async function request(method, path, body) {
  const asked = `${method} ${path}`;
  if (asked in AT_HAND) return AT_HAND[asked]();
  const early = asked === "POST /api/v1/games" && !state.started && !failed;
  const answer = (early && (await beginEarly(/** @type {NewGame} */ (body)))) || (await exchange(method, path, body));
  const deleted = /^DELETE \/api\/v1\/(?:me|games\/([^/]+))$/.exec(asked);
  if (deleted) forgetView(deleted[1]);
  return answer;
}

/** @type {typeof Transport.stream} */
export function stream(path, body, hear, signal) {
  const line = (/** @type {any} */ message) => {
    if (message.error) throw ApiError.from(message.error);
    hear(message);
  };
  return exchange("POST", path, body, line, signal);
}

/** @type {typeof Transport.download} */
export async function download(path) {
  /** @type {string[]} */
  const pieces = [];
  const { name, type } = await exchange("GET", path, undefined, (piece) => pieces.push(piece));
  return new File(pieces, name, { type });
}

/** @type {typeof Transport.channel} */
export function channel(path, { hear, closed }) {
  const id = `${path.split("/").at(-2)}`;
  const life = new AbortController();
  const early = !state.started && !failed && keptView(id);
  /** @type {Game | undefined} */
  let game;
  let heard = 0;
  const keep = () => game && keepView(game, performance.now() - heard);

  /** @param {ApiError} error */
  function lose(error) {
    if (life.signal.aborted) return;
    // A download may work the next time, and so may a Python that has worked before.
    const hopeless = !game && error.code === "no-python";
    if (early || hopeless) hear({ type: "error", error });
    if (!hopeless) closed(false);
  }

  /** @param {import("./bridge.js").Reply} reply */
  function receive({ part, failed: cause }) {
    if (life.signal.aborted) return;
    if (cause) return lose(failure(cause));
    if (!part) {
      game = undefined;
      forgetView(id);
      return closed(true);
    }
    if (part.type === "state") {
      const frames = [...(game?.frames.slice(0, part.game.frames_from) ?? []), ...part.game.frames];
      [game, heard] = [{ ...part.game, frames, frames_from: 0 }, performance.now()];
      keep();
    }
    hear(part);
  }

  if (!state.started) note({ awaited: true });
  if (early) queueMicrotask(() => life.signal.aborted || hear({ type: "state", game: early }));
  requestAnimationFrame(() => setTimeout(showing, PICTURES_FIRST));
  addEventListener("pagehide", keep, { signal: life.signal });
  const opened = caughtUp().then(() => (life.signal.aborted ? undefined : begin({ type: "open", game: id }, receive)), lose);
  return {
    send(action) {
      showing();
      opened.then((line) => line?.say({ type: "send", action }));
    },
    close() {
      keep();
      life.abort();
      opened.then((line) => line?.end("close"));
    },
  };
}

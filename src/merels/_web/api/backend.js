/** Every operation of every page. No other module knows a path of the API. */

import { fileUrl } from "../core/addresses.js";
import { recall, remember } from "../core/prefs.js";
import { ApiError } from "./errors.js";
import { channel, download, request, stream } from "./transport.js";

/** @import * as Api from "./schema.js" */

/** @typedef {(message: Api.StudyMessage) => void} Hear */
/** @typedef {{variant?: string, encoding?: string, player?: string, name?: string}} Reading what a file does not say of itself */

/** The server would hang up on a larger upload before the browser reads its answer. */
const MOST_BYTES = 32_000_000;
const MOST_BACKUP_BYTES = 200_000_000;
/** The visitor's data in this browser, as against their settings. */
const KEPT_IN_BROWSER = ["analyses", "unsentNotes", "notePlaces", "challenges", "ownVariants", "halfMade", "nameInFiles"];

/**
 * A query without the parameters that have no value.
 * @param {Record<string, string | number | boolean | undefined>} parameters
 */
function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => (value ?? "") !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, `${value}`]));
}

/**
 * Ask once, unless it fails.
 * @template T
 * @param {() => Promise<T>} ask
 */
function once(ask) {
  /** @type {Promise<T> | undefined} */
  let answer;
  return () =>
    (answer ??= ask().catch((error) => {
      answer = undefined;
      throw error;
    }));
}

// The games and their rules

/** @type {() => Promise<Api.CatalogueView>} */
const everybodys = once(() => request("GET", "/api/v1/variants"));

/** The visitor's own games as last listed, so that no page waits for them. Another version's may have another shape. */
function keptVariants() {
  const { version, variants } = recall("ownVariants", { version: "", variants: /** @type {Api.VariantView[]} */ ([]) });
  return version === fileUrl("") ? variants : [];
}

/** The games that this visitor can play, their own last. */
export async function catalogue() {
  const [known, own] = [await everybodys(), keptVariants()];
  const others = known.variants.filter(({ name }) => !own.some((one) => one.name === name));
  return { ...known, variants: [...others, ...own] };
}

/** `changed` says whether `catalogue` now gives another answer. */
export async function ownVariants() {
  /** @type {Api.OwnVariantsView} */
  const listed = await request("GET", "/api/page/variants");
  const changed = JSON.stringify(listed.variants) !== JSON.stringify(keptVariants());
  if (changed) remember("ownVariants", { version: fileUrl(""), variants: listed.variants });
  return { ...listed, changed };
}

/** @type {(design: Api.Design) => Promise<Api.VariantView>} */
export const draftVariant = (design) => request("POST", "/api/page/variants/draft", design);

/** @param {Api.Design} design */
export async function makeVariant(design) {
  /** @type {Api.VariantView} */
  const made = await request("POST", "/api/page/variants", design);
  await ownVariants();
  return made;
}

/** @type {(file: File) => Promise<Api.VariantView>} The start of a large file is enough for its refusal. */
export const addVariant = (file) => request("POST", `/api/page/variants/file?${query({ name: file.name })}`, file.slice(0, 20_000));

/** @type {(name: string) => Promise<void>} */
export const deleteVariant = (name) => request("DELETE", `/api/page/variants/${name}`);

/**
 * Post a request that names a game. The backend knows a visitor's own game by its definition alone.
 * @param {string} path
 * @param {{variant?: string, rules?: object}} body
 */
function postDefined(path, body) {
  const definition = keptVariants().find(({ name }) => name === body.variant)?.definition;
  return request("POST", path, definition ? { ...body, rules: { definition, ...body.rules } } : body);
}

/** @type {(line: Api.Line) => Promise<Api.DescribedView>} */
export const describe = (line) => postDefined("/api/page/describe", line);

// The visitor

/** @type {() => Promise<Api.MeView>} */
export const me = () => request("GET", "/api/v1/me");

/** Gets the visitor's cookie, before requests made side by side could each get their own. */
export const identify = once(me);

/** @type {(change: Api.Choices) => Promise<Api.MeView>} */
export const changeMe = (change) => request("PATCH", "/api/v1/me", change);

export const exportMe = () => download("/api/v1/me/export");

/** @type {(file: Blob, hear: (message: Api.RestoreMessage) => void) => Promise<void>} */
export async function restoreMe(file, hear) {
  if (file.size > MOST_BACKUP_BYTES && !(await me()).host) throw new ApiError("file-too-large", { most: MOST_BACKUP_BYTES });
  return stream("/api/page/restore", file, hear);
}

export async function eraseMe() {
  await request("DELETE", "/api/v1/me");
  for (const name of KEPT_IN_BROWSER) remember(name, null);
}

/** @type {() => Promise<Api.TransferView>} */
export const offerTransfer = () => request("POST", "/api/v1/me/transfer");

/** @type {(code: string) => Promise<Api.ClaimPreviewView>} */
export const previewTransfer = (code) => request("POST", "/api/v1/me/claim/preview", { code });

/** @type {(code: string) => Promise<Api.MeView>} */
export const claimTransfer = (code) => request("POST", "/api/v1/me/claim", { code });

/** @type {() => Promise<Api.RecoveryView>} */
export const makeRecovery = () => request("POST", "/api/v1/me/recovery");

/** @type {(wish: Api.Recover) => Promise<Api.MeView>} */
export const recover = (wish) => request("POST", "/api/v1/me/recover", wish);

// The club, and its host's page

/** @type {(code: string) => Promise<Api.MeView>} */
export const joinClub = (code) => request("POST", "/api/v1/me/join", { code });

/** @type {() => Promise<Api.ClubView>} */
export const club = () => request("GET", "/api/page/club");

/** @type {(change: Api.ClubChange) => Promise<Api.ClubView>} */
export const changeClub = (change) => request("PATCH", "/api/page/club", change);

/** @type {(search: string, offset: number) => Promise<Api.MembersView>} */
export const listMembers = (search, offset) =>
  request("GET", `/api/page/club/members?${query({ search, offset })}`);

/** @type {(id: string, change: Api.MemberChange) => Promise<void>} */
export const changeMember = (id, change) => request("PATCH", `/api/page/club/members/${id}`, change);

/** @type {(id: string) => Promise<void>} */
export const eraseMember = (id) => request("DELETE", `/api/page/club/members/${id}`);

/** @type {(id: string) => Promise<Api.RecoveryView>} */
export const issueRecovery = (id) => request("POST", `/api/page/club/members/${id}/recovery`);

/** @type {(id: string) => Promise<void>} */
export const removeChallenge = (id) => request("DELETE", `/api/page/club/challenges/${id}`);

export const downloadServer = () => download("/api/page/club/backup");

// Playing

/** @type {(wish: Api.NewGame) => Promise<Api.GameView>} */
export const createGame = (wish) => postDefined("/api/v1/games", wish);

/** @type {(limit: number, offset?: number, filters?: Record<string, string>) => Promise<Api.GamesView>} */
export const listGames = (limit, offset, filters) =>
  request("GET", `/api/v1/games?${query({ limit, offset, ...filters })}`);

/** @type {(id: string) => Promise<Api.GameView>} */
export const getGame = (id) => request("GET", `/api/v1/games/${id}`);

/** @type {(id: string) => Promise<Api.GameView>} */
export const joinGame = (id) => request("POST", `/api/v1/games/${id}/join`);

/** @type {(id: string) => Promise<void>} */
export const deleteGame = (id) => request("DELETE", `/api/v1/games/${id}`);

/** @type {(id: string) => Promise<Api.HintView>} */
export const hint = (id) => request("POST", `/api/v1/games/${id}/hint`);

/** @type {(id: string) => Promise<Api.LinkView>} */
export const invitation = (id) => request("GET", `/api/page/games/${id}/invite`);

/**
 * A game as it happens. Actions go in, and its states come out.
 * @param {string} id
 * @param {import("./transport.js").ChannelListener} listener
 */
export const watchGame = (id, listener) => channel(`/api/v1/games/${id}/socket`, listener);

/** @type {() => Promise<Api.LobbyView>} */
export const lobby = () => request("GET", "/api/v1/lobby");

/** @type {(variant: string) => Promise<Api.LeaderboardView>} */
export const leaderboard = (variant) => request("GET", `/api/v1/leaderboard/${variant}`);

// Game files

/**
 * A file is sent as it is, since the backend works out its encoding.
 * @param {string} path
 * @param {Blob | string} file
 * @param {Reading} reading
 */
async function upload(path, file, reading) {
  const bytes = new Blob([file]);
  if (bytes.size > MOST_BYTES) throw new ApiError("file-too-large", { most: MOST_BYTES });
  return request("POST", `${path}?${query(reading)}`, bytes);
}

/** @type {(file: Blob | string, reading?: Reading) => Promise<Api.ImportView>} */
export const importRecords = (file, reading = {}) => upload("/api/page/records/import", file, reading);

/** @type {(game: object) => Promise<Api.PgnView>} */
export const writeRecord = (game) => request("POST", "/api/page/records/write", { game });

/** @type {(game: object) => Promise<Api.ReplayView>} Every position of a game, and how it ended. */
export const showReplay = (game) => request("POST", "/api/page/records/replay", { game });

/** @param {string} id */
export const gameRecord = (id) => request("GET", `/api/page/games/${id}/record`);

/** @param {string} id */
export const exportGame = (id) => download(`/api/v1/games/${id}/export`);

export const exportGames = () => download("/api/page/records/export");

// Study

/** @type {(id: string) => Promise<Api.GameView>} Refuses a player whose online game is still running. */
export const studyGame = (id) => request("GET", `/api/page/games/${id}/study`);

/** @type {(line: Api.Line, hear: Hear, signal?: AbortSignal) => Promise<void>} */
export const analyse = (line, hear, signal) => stream("/api/v1/analysis", line, hear, signal);

/** @type {(line: Api.Line, hear: Hear, signal?: AbortSignal) => Promise<void>} */
export const review = (line, hear, signal) => stream("/api/v1/review", line, hear, signal);

/** @type {(line: Api.Line, hear: Hear, signal?: AbortSignal) => Promise<void>} Judges its last move. */
export const coach = (line, hear, signal) => stream("/api/page/coach", line, hear, signal);

/** @type {(line: Api.Line, flip: boolean) => Promise<Api.PictureView>} */
export const picture = (line, flip) => request("POST", `/api/page/picture?flip=${flip}`, line);

/** @type {() => Promise<Api.NotesListView>} */
export const listNotes = () => request("GET", "/api/page/notes");

/** @type {(key: string) => Promise<{record: any, game: boolean}>} */
export const getNotes = (key) => request("GET", `/api/page/notes/${key}`);

/** @type {(key: string, base: object, record: object) => Promise<{record: any}>} */
export const editNotes = (key, base, record) => request("PUT", `/api/page/notes/${key}`, { base, record });

/** @type {(key: string) => Promise<void>} */
export const deleteNotes = (key) => request("DELETE", `/api/page/notes/${key}`);

// Studies. `key` is that of any of a study's chapters.

/** @type {(key: string) => Promise<Api.ChaptersView>} */
export const getStudy = (key) => request("GET", `/api/page/studies/${key}`);

/** @type {(chapter: Api.NewChapter) => Promise<Api.ChapterView>} */
export const addChapter = (chapter) => request("POST", "/api/page/studies", chapter);

/** @type {(file: Blob | string, reading: Reading) => Promise<Api.OpenedStudyView>} */
export const openStudy = (file, reading) => upload("/api/page/studies/open", file, reading);

/** @type {(key: string, names: Api.Names) => Promise<void>} */
export const renameStudy = (key, names) => request("PUT", `/api/page/studies/${key}`, names);

/** @type {(key: string) => Promise<void>} */
export const deleteStudy = (key) => request("DELETE", `/api/page/studies/${key}`);

/** @param {string} key */
export const exportStudy = (key) => download(`/api/page/studies/${key}/export`);

// Learning

/** @type {(variant: string, day: string) => Promise<any>} on the visitor's own date */
export const puzzles = (variant, day) => request("GET", `/api/page/puzzles/${variant}?day=${day}`);

/** @type {(variant: string, id: string) => Promise<any>} */
export const puzzle = (variant, id) => request("GET", `/api/page/puzzles/${variant}/${id}`);

/** @type {(variant: string) => Promise<any>} */
export const course = (variant) => request("GET", `/api/page/course/${variant}`);

/** @type {(done: Api.Progress) => Promise<Api.ProgressView>} */
export const saveProgress = (done) => request("POST", "/api/page/progress", done);

// The visitor's own games and mistakes

/** @typedef {(message: Api.ReviewMessage) => void} HearReview */

/** @type {(id: string) => Promise<void>} The game then counts for no rating. */
export const noteHelp = (id) => request("POST", `/api/page/games/${id}/help`);

/** @type {(id: string, colour: Api.Side["colour"]) => Promise<Api.SummaryView>} */
export const markSide = (id, colour) => request("PUT", `/api/page/games/${id}/side`, { colour });

/** @type {(id: string, hear: HearReview, signal?: AbortSignal) => Promise<void>} */
export const reviewGame = (id, hear, signal) =>
  stream(`/api/page/games/${id}/review`, {}, hear, signal);

/** @type {(hear: HearReview, signal: AbortSignal) => Promise<void>} In the background. */
export const reviewNext = (hear, signal) => stream("/api/page/reviews/next", {}, hear, signal);

/** @type {(variant: string) => Promise<Api.TrainingView>} */
export const progress = (variant) => request("GET", `/api/page/progress/${variant}`);

/** @type {(variant: string) => Promise<Api.DrillsView>} */
export const nextDrill = (variant) => request("GET", `/api/page/mistakes/${variant}`);

/** @type {(variant: string, id: string, right: boolean) => Promise<Api.DueView>} */
export const answerDrill = (variant, id, right) =>
  request("POST", `/api/page/mistakes/${variant}/${id}`, { right });

// Openings and endings

/** @type {(variant: string, opening: Api.Opening, hear: (message: any) => void, signal: AbortSignal) => Promise<void>} */
export const explore = (variant, opening, hear, signal) =>
  stream(`/api/page/openings/${variant}`, opening, hear, signal);

/** @type {(variant: string) => Promise<Api.RepertoireView>} */
export const listLines = (variant) => request("GET", `/api/page/lines/${variant}`);

/** @type {(variant: string, line: Api.NewLine) => Promise<Api.SavedLineView>} */
export const saveLine = (variant, line) => request("POST", `/api/page/lines/${variant}`, line);

/** @type {(variant: string, id: string) => Promise<void>} */
export const deleteLine = (variant, id) => request("DELETE", `/api/page/lines/${variant}/${id}`);

/** @type {(variant: string, item: string) => Promise<Api.RehearsalView>} */
export const rehearsal = (variant, item) => request("GET", `/api/page/lines/${variant}/${item}`);

/** @type {(variant: string, item: string, clean: boolean) => Promise<Api.TallyView>} */
export const countRehearsal = (variant, item, clean) =>
  request("POST", `/api/page/lines/${variant}/${item}/tries`, { clean });

/** @type {(variant: string) => Promise<Api.EndingsView>} */
export const listEndings = (variant) => request("GET", `/api/page/endings/${variant}`);

/** @type {(variant: string, name: string, played: Api.EndingMoves) => Promise<Api.EndingStateView>} */
export const playEnding = (variant, name, played) =>
  request("POST", `/api/page/endings/${variant}/${name}`, played);

/** @type {(variant: string, name: string, clean: boolean) => Promise<Api.TallyView>} */
export const countEnding = (variant, name, clean) =>
  request("POST", `/api/page/endings/${variant}/${name}/tries`, { clean });

// Solved tables

/** @type {(choice: Api.TablesChoice) => Promise<Api.TablesView>} */
export const tablesStatus = (choice) => postDefined("/api/page/tables", choice);

/** @type {(choice: Api.TablesChoice) => Promise<Api.TablesView>} */
export const startSolve = (choice) => postDefined("/api/page/tables/start", choice);

/** @type {(choice: Api.TablesChoice) => Promise<Api.TablesView>} */
export const stopSolve = (choice) => postDefined("/api/page/tables/stop", choice);

// Games by link

/** @type {(packed: string) => Promise<Api.GameView>} */
export const openLink = (packed) => request("POST", "/api/page/links", { packed });

/** @type {(id: string, nickname: string) => Promise<Api.GameView>} */
export const nameFriend = (id, nickname) => request("PUT", `/api/page/games/${id}/friend`, { nickname });

/** @type {(text: string) => Promise<Api.QrView>} */
export const qrCode = (text) => request("GET", `/api/page/qr?${new URLSearchParams({ text })}`);

// Tournaments. `id` may be a code.

/** @typedef {import("./schema.js").TournamentView} Tournament */

/** @param {string} id @param {string} [part] */
const tournamentPath = (id, part = "") => `/api/v1/tournaments/${encodeURIComponent(id)}${part}`;

/** @type {(wish: import("./schema.js").NewTournament) => Promise<Tournament>} */
export const createTournament = (wish) => postDefined("/api/v1/tournaments", wish);

/** @type {() => Promise<import("./schema.js").TournamentsView>} */
export const listTournaments = () => request("GET", "/api/v1/tournaments");

/** @type {(id: string) => Promise<Tournament>} */
export const getTournament = (id) => request("GET", tournamentPath(id));

/** @type {(id: string, nickname: string) => Promise<Tournament>} */
export const joinTournament = (id, nickname) =>
  request("POST", tournamentPath(id, "/join"), { nickname });

/** @type {(id: string) => Promise<Tournament>} */
export const leaveTournament = (id) => request("POST", tournamentPath(id, "/leave"));

/** @type {(id: string) => Promise<Tournament>} */
export const startRound = (id) => request("POST", tournamentPath(id, "/rounds"));

/** @type {(id: string) => Promise<Tournament>} For the host alone. */
export const takeOverTournament = (id) => request("POST", tournamentPath(id, "/organiser"));

/** @type {(id: string, nicknames: string[]) => Promise<Tournament>} */
export const addPlayers = (id, nicknames) =>
  request("POST", tournamentPath(id, "/players"), { nicknames });

/** @type {(id: string, change: import("./schema.js").TournamentChange) => Promise<Tournament>} */
export const changeTournament = (id, change) => request("PATCH", tournamentPath(id), change);

/** @type {(id: string, player: number, change: import("./schema.js").PlayerChange) => Promise<Tournament>} */
export const changePlayer = (id, player, change) =>
  request("PATCH", tournamentPath(id, `/players/${player}`), change);

/** @type {(id: string, game: string, result: string, forfeit: boolean) => Promise<Tournament>} */
export const setResult = (id, game, result, forfeit) =>
  request("PUT", tournamentPath(id, `/results/${game}`), { result, forfeit });

/** @type {(id: string) => Promise<void>} */
export const deleteTournament = (id) => request("DELETE", tournamentPath(id));

/** @param {string} id @param {"csv" | "pgn"} format */
export const exportTournament = (id, format) =>
  download(tournamentPath(id, `/export?format=${format}`));

/** @type {(id: string) => Promise<import("./schema.js").BoardsView>} */
export const tournamentBoards = (id) => request("GET", `/api/page/tournaments/${id}/boards`);

/** @type {(id: string) => Promise<import("./schema.js").LinkView>} */
export const tournamentInvitation = (id) => request("GET", `/api/page/tournaments/${id}/invite`);

/**
 * A summary of a tournament, now and whenever it changes.
 * @param {string} id
 * @param {import("./transport.js").ChannelListener} listener
 */
export const watchTournament = (id, listener) =>
  channel(`/api/page/tournaments/${id}/socket`, listener);

/** @type {() => Promise<import("./schema.js").NetworkView>} For the host alone. */
export const network = () => request("GET", "/api/page/network");

/** @type {(open: boolean) => Promise<import("./schema.js").NetworkView>} */
export const setNetwork = (open) => request("PUT", "/api/page/network", { open });

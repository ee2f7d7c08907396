/** The page's side of the engine: it queues jobs, keeps the files, and replaces a lost worker. */

import type * as api from "./api";
import type { Assets } from "./assets";
import { EditingRules } from "./editing";
import { DownloadError } from "./packed";
import type { Coloured, Job, RawEvent, RawOutcome, Reply } from "./protocol";
import { spanReader, withSpans } from "./spans";
import { type News, Thread } from "./thread";

/** How long a job may ignore Stop, in milliseconds. Only one very long operation can. */
const PATIENCE = 10_000;

/** Between two tries of a download, in milliseconds. */
const RETRY = 2000;

const LOST = "Le moteur a redémarré : les variables sont perdues, pas les fichiers.";
const OLD_BROWSER = "Ce navigateur est trop ancien pour pupitre : mettez-le à jour.";
const DEAF = "Ici, ce navigateur ne laisse pas pupitre attendre une réponse : mettez-le à jour.\n";
const NO_ANNEX =
  "Une partie de pupitre reste à télécharger : le calcul reprendra au retour de la connexion.\n";
const CRASHES = {
  stack: "Le calcul s'emboîte trop profondément pour ce navigateur.",
  other: "Le navigateur a manqué de mémoire, ou pupitre a rencontré une erreur interne.",
};

type Result = Reply | { ending: "stopped" | "crashed"; message: string };

interface Task {
  id: number;
  job: Job;
  lent: readonly api.NamedFile[];
  /** What a checking job gives besides its result. */
  made: api.Marks["files"];
  settle(result: Result): void;
}

const STOPPED: Result = { ending: "stopped", message: "Arrêté." };

/** A mere question, which Stop has no reason to drop. */
function isQuery({ job }: Task): boolean {
  return job.type === "complete" || job.type === "walkthroughs" || job.type === "step";
}

export class Client implements api.Engine {
  readonly ready: Promise<void>;
  readonly editing = new EditingRules();
  readonly #assets: Assets;
  readonly #listener: api.Listener;

  #thread: Thread;
  /** Whether the thread takes orders, or why it never will. */
  #state: "starting" | "ready" | Error = "starting";
  #running: Task | null = null;
  #waiting: Task[] = [];
  #lastId = 0;
  #isAsking = false;
  #watchdog: ReturnType<typeof setTimeout> | undefined;
  #readers = { output: spanReader(), error: spanReader() };

  readonly #files = new Map<string, api.Content>();
  /** The paths that the worker has yet to hear of. */
  #changed = new Set<string>();
  #size: [number, number] = [80, 24];

  constructor(assets: Assets, listener: api.Listener) {
    this.#assets = assets;
    this.#listener = listener;
    [this.#thread, this.ready] = this.#start();
  }

  run(code: string): Promise<api.Outcome> {
    return this.#atThePrompt({ type: "run", code });
  }

  runFile(path: string): Promise<api.Outcome> {
    return this.#atThePrompt({ type: "runFile", path });
  }

  play(transcript: string): Promise<api.Outcome> {
    return this.#atThePrompt({ type: "play", transcript });
  }

  replay(name: string): Promise<api.Outcome> {
    return this.#atThePrompt({ type: "replay", name });
  }

  answer(text: string | null): void {
    if (!this.#running || !this.#isAsking) return;
    this.#isAsking = false;
    this.#thread.signal({ type: "answer", job: this.#running.id, text });
  }

  gesture(gesture: api.Gesture): void {
    if (this.#running) this.#thread.signal({ type: "gesture", job: this.#running.id, gesture });
  }

  stop(): void {
    this.#dropWaiting();
    if (!this.#running || isQuery(this.#running) || this.#watchdog !== undefined) return;
    this.#isAsking = false;
    this.#thread.signal({ type: "stop", job: this.#running.id });
    const force = () => this.#lose("stopped", "Le calcul a dû être arrêté de force.");
    this.#watchdog = setTimeout(force, this.#thread.isDeaf ? 0 : PATIENCE);
  }

  restart(): void {
    this.#dropWaiting();
    this.#replaceThread(STOPPED);
  }

  close(): void {
    this.#thread.end();
    this.#state = new Error("Le moteur est fermé.");
    this.#dropWaiting();
    this.#finish(STOPPED);
  }

  writeFile(path: string, content: api.Content): void {
    this.#files.set(path, content);
    this.#changed.add(path);
  }

  removeFile(path: string): void {
    this.#files.delete(path);
    this.#changed.add(path);
  }

  resize(columns: number, rows: number): void {
    const within = (count: number) => Math.min(Math.max(Math.floor(count) || 0, 10), 1000);
    this.#size = [within(columns), within(rows)];
  }

  async complete(before: string): Promise<api.Completions> {
    const nothing = { from: before.length, candidates: [] };
    if (this.#running && !isQuery(this.#running)) return nothing;
    return this.#query<api.Completions>({ type: "complete", before }).catch(() => nothing);
  }

  walkthroughs(): Promise<api.Walkthrough[]> {
    return this.#query({ type: "walkthroughs" });
  }

  step(...[from, move, columns]: Parameters<api.Engine["step"]>): ReturnType<api.Engine["step"]> {
    return this.#query({ type: "step", from, move, columns });
  }

  verify(
    document: api.NamedFile,
    definitions: readonly api.NamedFile[],
  ): Promise<api.Verification> {
    const paths = definitions.map(({ path }) => path);
    const job: Job = { type: "verify", document: document.path, definitions: paths };
    return this.#query(job, [...definitions, document]);
  }

  async test(target: string, copy: api.NamedFile, model?: api.NamedFile): Promise<api.TestReport> {
    const job: Job = { type: "test", target, copy: copy.path, model: model?.path };
    const lent = model ? [copy, model] : [copy];
    return withSpans(await this.#query<Coloured<api.TestReport>>(job, lent));
  }

  async mark(
    subject: api.NamedFile,
    copies: readonly api.NamedFile[],
    model?: api.NamedFile,
  ): Promise<api.Marks> {
    const paths = copies.map(({ path }) => path);
    const job: Job = { type: "mark", subject: subject.path, copies: paths, model: model?.path };
    const lent = [subject, ...copies, ...(model ? [model] : [])];
    const files: api.Marks["files"] = [];
    return { ...withSpans(await this.#query<Coloured<api.Marks>>(job, lent, files)), files };
  }

  #start(): [Thread, Promise<void>] {
    // Before anything else can throw, so that an old browser is told so.
    const module = Promise.resolve().then(() => this.#assets.module());
    const thread = new Thread(module, (news) => this.#hear(news));
    const conclude = (state: "ready" | Error) => {
      if (this.#thread !== thread || this.#state !== "starting") return;
      this.#state = state;
      this.#advance();
    };
    const equipped = thread.ready.then(async () => {
      if (thread.isDeaf) thread.giveAnnexInAdvance(await this.#assets.annex());
    });
    const ready = Promise.all([equipped, module.then((it) => this.editing.load(it))]).then(
      () => conclude("ready"),
      (cause: unknown) => {
        const error = cause instanceof DownloadError ? cause : new Error(OLD_BROWSER, { cause });
        conclude(error);
        throw error;
      },
    );
    // Each job tells of the failure too.
    ready.catch(() => undefined);
    return [thread, ready];
  }

  #replaceThread(result: Result): void {
    this.#thread.end();
    this.#state = "starting";
    this.#changed = new Set(this.#files.keys());
    [this.#thread] = this.#start();
    this.#finish(result);
  }

  #lose(ending: "stopped" | "crashed", cause: string): void {
    this.#listener({ type: "window", picture: null });
    this.#listener({ type: "current", picture: null, name: null });
    this.#listener({ type: "restarted", message: `${cause} ${LOST}` });
    this.#replaceThread({ ending, message: cause });
  }

  async #atThePrompt(job: Job): Promise<api.Outcome> {
    const reply = await this.#submit(job, [], []);
    if ("ending" in reply) return { status: reply.ending, error: null };
    if ("refusal" in reply) {
      this.#print("error", `${reply.refusal}\n`);
      return { status: "crashed", error: null };
    }
    const { status, error, variables } = reply.result as RawOutcome;
    this.editing.setVariables(variables);
    return { status, error: error && withSpans(error) };
  }

  async #query<T>(job: Job, lent: Task["lent"] = [], made: Task["made"] = []): Promise<T> {
    const reply = await this.#submit(job, lent, made);
    if ("result" in reply) return reply.result as T;
    throw new Error("refusal" in reply ? reply.refusal : reply.message);
  }

  #submit(job: Job, lent: Task["lent"], made: Task["made"]): Promise<Result> {
    return new Promise((settle) => {
      this.#waiting.push({ id: ++this.#lastId, job, lent, made, settle });
      this.#advance();
    });
  }

  #advance(): void {
    if (this.#state instanceof Error) {
      for (const task of this.#waiting.splice(0)) task.settle({ refusal: this.#state.message });
    }
    const task = this.#state === "ready" && !this.#running && this.#waiting.shift();
    if (!task) return;
    this.#running = task;
    this.#readers = { output: spanReader(), error: spanReader() };
    this.#thread.order({
      id: task.id,
      job: task.job,
      files: [...this.#changed].map((path) => [path, this.#files.get(path) ?? null]),
      lent: task.lent.map(({ path, content }) => [path, content]),
      size: this.#size,
    });
    this.#changed.clear();
  }

  #finish(result: Result): void {
    clearTimeout(this.#watchdog);
    this.#running?.settle(result);
    [this.#running, this.#watchdog, this.#isAsking] = [null, undefined, false];
    this.#advance();
  }

  #dropWaiting(): void {
    for (const task of this.#waiting) if (!isQuery(task)) task.settle(STOPPED);
    this.#waiting = this.#waiting.filter(isQuery);
  }

  #hear(news: News): void {
    switch (news.type) {
      case "event":
        return this.#pass(JSON.parse(news.json) as RawEvent);
      case "reply":
        return this.#finish(JSON.parse(news.json) as Reply);
      case "annexWanted":
        return void this.#sendAnnex();
      case "crash":
        return this.#lose("crashed", CRASHES[news.cause]);
      case "file":
        if (this.#running?.job.type === "mark") return void this.#running.made.push(news);
        this.#files.set(news.path, news.content);
        return this.#listener(news);
    }
  }

  #pass(event: RawEvent): void {
    if (event.type === "removed") this.#files.delete(event.path);
    if (event.type === "output") this.#print(event.stream, event.text);
    else if (event.type === "error") this.#listener({ ...event, error: withSpans(event.error) });
    else if (event.type !== "question" && event.type !== "wordsWanted") this.#listener(event);
    else if (this.#thread.isDeaf) this.#print("error", DEAF);
    // After Stop, the job is about to end by itself.
    else if (this.#watchdog !== undefined) return;
    else if (event.type === "wordsWanted") void this.#sendWords();
    else {
      this.#isAsking = true;
      this.#listener(event);
    }
  }

  #print(stream: "output" | "error", text: string): void {
    this.#listener({ type: "output", stream, spans: this.#readers[stream](text) });
  }

  /** The engine cannot go on without it, so this tries for as long as the job lasts. */
  async #sendAnnex(): Promise<void> {
    const task = this.#running;
    for (let tries = 0; task && task === this.#running; tries++) {
      const base64 = await this.#assets.annex().catch(() => null);
      if (task !== this.#running) return;
      if (base64 !== null) {
        this.#thread.signal({ type: "annex", job: task.id, base64 });
        return;
      }
      if (tries === 0) this.#print("error", NO_ANNEX);
      await new Promise((resume) => setTimeout(resume, RETRY));
    }
  }

  async #sendWords(): Promise<void> {
    const task = this.#running;
    const text = await this.#assets.words().catch(() => null);
    if (task && task === this.#running) this.#thread.signal({ type: "answer", job: task.id, text });
  }
}

import type { Routes } from "./routes.js";

export type * from "./routes.js";
export type RouteName = keyof Routes;
export type RequestOf<Name extends RouteName> = Routes[Name]["request"];
export type AnswerOf<Name extends RouteName> = Routes[Name]["answer"];
export type Language = "en" | "ja";

/** A request may be left out if none of its fields is required. */
type Arguments<Name extends RouteName, Options> =
  {} extends RequestOf<Name>
    ? [request?: RequestOf<Name>, options?: Options]
    : [request: RequestOf<Name>, options?: Options];

export interface Rizume {
  /** A route's answer. It rejects with a RizumeError, or with the signal's reason. */
  call<Name extends RouteName>(
    name: Name,
    ...rest: Arguments<Name, { language?: Language; signal?: AbortSignal }>
  ): Promise<AnswerOf<Name>>;
  /** The same as a job, which may take longer, tells its progress and has files. */
  start<Name extends RouteName>(
    name: Name,
    ...rest: Arguments<Name, { language?: Language; onProgress?: (job: Job<AnswerOf<Name>>) => void }>
  ): Job<AnswerOf<Name>>;
  /** Ends all work, and frees the memory. A later call starts the engine again. */
  close(): void;
}

export interface Job<Answer> {
  readonly state: "waiting" | "running" | "done" | "failed" | "cancelled";
  readonly done: number;
  readonly total: number | null;
  /** Of a cancelled order, the puzzles made so far. */
  readonly result: Answer | null;
  readonly error: RizumeError | null;
  /** By name, such as "book.pdf". */
  readonly files: Record<string, Uint8Array>;
  /** Gives the job when it has ended, in whichever state. It never rejects. */
  readonly ended: Promise<Job<Answer>>;
  cancel(): Promise<Job<Answer>>;
}

export class RizumeError extends Error {
  private constructor();
  readonly code:
    | "malformed"
    | "unreadable"
    | "refused"
    | "too-large"
    | "not-found"
    | "timeout"
    | "interrupted"
    | "failed"
    | "offline"
    | "unsupported";
  /** Of the input, from 1. */
  readonly line: number | null;
}

/** Starts the engine. Once this has resolved, a hint comes at once. */
export function load(options?: { language?: Language }): Promise<Rizume>;

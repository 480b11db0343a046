// What the API sends. openapi.yaml describes each field.

export type Status = "queued" | "running" | "passed" | "failed" | "flaky" | "skipped" | "not_run" | "cancelled" | "error";
export type Counts = Record<"passed" | "failed" | "flaky" | "skipped", number> & { notRun?: number };
export type Child = Node | string | false | 0 | null | undefined;

/** A screen draws itself for the rest of the address, and stops its work when the signal fires. */
export type Screen = (rest: string, signal: AbortSignal) => Promise<Child[]>;

export interface Usage { requests?: number; inputTokens?: number; outputTokens?: number; costUsd?: number }
export interface Project { id: string; name: string; version: string; url: string; model: string; frozen: boolean; screenshots: string; projects?: string[] }

export interface RunRequest {
  paths?: string[]; rerunOf?: string; explore?: boolean; scenario?: string;
  url?: string; model?: string; project?: string; tags?: string; frozen?: boolean; screenshots?: string;
}

export interface Run {
  id: string; kind: "run" | "explore" | "write"; title?: string; status: Status; headline: string; activity?: string;
  started: string; durationMs: number; baseUrl?: string; model?: string;
  tests: number; counts: Counts; possibleBugs?: number; usage: Usage; error?: string; hasReport: boolean;
}

export interface Attempt { error?: string; steps: Step[] }

export interface Test extends Attempt {
  file: string; name: string; status: Status; skipReason?: string; durationMs: number;
  noChecks?: boolean; warnings?: string[]; earlier?: Attempt[];
  cause?: { blame: string; summary: string; fix?: string; opinion?: string };
}

export interface Step {
  line: number; text: string; phase?: string; user?: string; status: Status; via?: string; healed?: boolean; durationMs: number;
  interpreted?: boolean; unverified?: string; url?: string; screenshot?: string; warnings?: string[]; heals?: Heal[];
  failure?: { message: string; expected?: string; actual?: string; candidates?: string[]; hint?: string };
}

export interface Heal {
  id: string; time: string; file: string; line: number; step: string;
  outcome: "healed" | "proposed" | "reverted" | "refused" | "outdated";
  confidence: number; original: string; replacement: string; reasoning: string; by: string;
}

export interface Heals { heals: Heal[]; inUse: number }
export interface Progress { kind: "planned" | "started" | "step" | "done"; key: string; test?: Test; step?: Step }
export interface Flow { name: string; priority: string; steps: string[]; fate: "found" | "kept" | "dropped"; why?: string }
export interface Finding { title: string; detail: string; url?: string; screenshot?: string }
export interface Source { path: string; text: string }
export interface Code extends Source { gaps?: string[]; notes?: string[] }
export interface SpecFile extends Source { version: string }

/** A run's events, by type. */
export interface Events {
  status: Run; end: Run; notice: string; flow: Flow; finding: Finding;
  tried: { flow: string; text: string; ok: boolean }; trial: Progress; test: Progress; result: Test[]; draft: Source;
}

export interface Problem { line: number; column: number; message: string; warning: boolean; fix?: string }
export interface Outline { path: string; name: string; tests: number; problems: Problem[] }
export interface Library { folder: string; specs: Outline[] }

export interface Insights {
  trend?: (Counts & { id: string; started: string; durationMs: number; interrupted: boolean; error: string; usage: Usage })[];
  flakiest?: { file: string; name: string; runs: number; unsteady: number }[];
  slowest?: { file: string; name: string; meanMs: number }[];
  models?: { model: string; runs: number; usage: Usage }[];
  steps?: { via: string; steps: number }[];
}

export interface Setting { name: string; secret: boolean; saved: boolean; overridden: boolean; savedValue?: string; value?: string }
export interface Settings { path: string; providers: { name: string; key?: string; baseUrl?: string }[]; settings: Setting[] }

export interface LiveAnswer {
  status: "passed" | "failed"; message?: string; step?: string; item: string; plan?: string; error?: string; warnings?: string[]; url?: string; line?: number;
}
export interface LiveElement { target: string; role?: string }

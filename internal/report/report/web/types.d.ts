// The data in the page, as view.go writes it.

export type Status = "passed" | "failed" | "flaky" | "skipped" | "not_run";

export interface Run {
  id: string;
  headline: string;
  status: Status;
  started: string;
  durationMs: number;
  baseUrl?: string;
  model?: string;
  shard?: string;
  frozen?: boolean;
  errors?: string[];
  spent: string;
  possibleBugs?: Finding[];
  blames: Record<string, string>;
  groups?: Group[];
  pictures: Record<string, string>;
  tests: Test[];
}

export interface Finding {
  title: string;
  detail: string;
  url?: string;
  steps?: string[];
  screenshot?: string;
}

export interface Group {
  cause: Cause;
  tests: number[];
}

export interface Cause {
  key: string;
  blame: string;
  summary: string;
  fix?: string;
  opinion?: string;
}

export interface Attempt {
  error?: string;
  steps: Step[];
}

export interface Test extends Attempt {
  file: string;
  line?: number;
  spec?: string;
  name: string;
  tags?: string[];
  status: Status;
  skipReason?: string;
  durationMs: number;
  noChecks?: boolean;
  warnings?: string[];
  marks?: string[];
  trail?: Status[];
  earlier?: Attempt[];
  trace?: string;
  video?: string;
  others?: { user?: string; trace?: string; video?: string }[];
  project?: string;
  cause?: Cause;
}

export interface Step {
  file?: string;
  line: number;
  text: string;
  phase?: string;
  user?: string;
  status: Status;
  via?: string;
  durationMs: number;
  plan?: string[];
  marks?: string[];
  interpreted?: boolean;
  unverified?: string;
  failure?: Failure;
  url?: string;
  screenshot?: string;
  warnings?: string[];
  problems?: Problem[];
  moreProblems?: number;
  heals?: Heal[];
  notes?: Note[];
  exchange?: Turn[];
  usage?: Usage;
}

export interface Failure {
  type: string;
  reason: string;
  message: string;
  expected?: string;
  actual?: string;
  candidates?: string[];
  hint?: string;
}

export interface Problem {
  kind: string;
  message: string;
  method?: string;
  url?: string;
  status?: number;
}

export interface Heal {
  outcome: string;
  confidence: number;
  original: string;
  replacement: string;
  reasoning: string;
  by: string;
}

export interface Note {
  title?: string;
  text?: string;
  data?: string;
  image?: string;
}

export interface Turn {
  role: string;
  tool?: string;
  text: string;
  result?: string;
  failed?: boolean;
}

export interface Usage {
  requests?: number;
  inputTokens?: number;
  cachedTokens?: number;
  outputTokens?: number;
  costUsd?: number;
}

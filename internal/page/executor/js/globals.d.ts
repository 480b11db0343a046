/** textmatch.Patterns, which Go puts ahead of these files. */
declare const PATTERNS: Record<"invisible" | "word" | "unspaced" | "numberStart" | "numberEnd" | "addressSplit" | "denial" | "answeredNo", string>;

/** The browser's globals as they were before the page's scripts ran, which Go also puts ahead. */
declare const natives: Record<string, unknown>;

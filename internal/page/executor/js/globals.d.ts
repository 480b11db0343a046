/** textmatch.Patterns, which Go puts ahead of these files. */
declare const PATTERNS: Record<"invisible" | "word" | "unspaced" | "numberStart" | "numberEnd" | "addressSplit" | "denial", string>;

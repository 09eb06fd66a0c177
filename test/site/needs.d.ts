export function canRun(tests: string, isThere: unknown, advice: string): boolean;

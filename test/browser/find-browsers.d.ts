export const chromiumPath: string | undefined;
export function findProgram(name: string): string | undefined;
export function reportMissing(tests: string, advice: string): void;

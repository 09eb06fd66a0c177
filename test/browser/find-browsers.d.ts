export const chromiumPath: string | undefined;
export function findProgram(name: string): string | undefined;

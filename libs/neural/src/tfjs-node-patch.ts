/**
 * `@tensorflow/tfjs-node` calls two functions of `node:util` that Node 23 removed, so this puts them back. Its exact
 * version is pinned in package.json, and the spec beside this file fails when that changes.
 */
export const RESTORED_UTIL = {
  isArray: Array.isArray,
  isNullOrUndefined: (value: unknown) => value === null || value === undefined,
};

export function restoreUtilForTfjsNode(): void {
  Object.assign(process.getBuiltinModule('node:util'), RESTORED_UTIL);
}

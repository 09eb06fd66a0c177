import { parse, type Filter } from 'scim2-parse-filter';
import { ScimError } from './errors';
import { SCIM_LIMITS } from './limits';

const QUOTED = /"(?:[^"\\]|\\.)*"/g;
const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;

export const badFilter = (why: string): ScimError => new ScimError('invalidFilter', `The filter ${why}`);

/** The library does not read JSON's escapes, as in "CORP\\ada", so it is given a number in place of each string. */
function parseWithoutStrings(text: string): { tree: Filter; strings: string[] } {
  const strings: string[] = [];
  try {
    const tree = parse(text.replace(QUOTED, (quoted) => `"${strings.push(JSON.parse(quoted) as string) - 1}"`));
    return { tree, strings };
  } catch {
    throw badFilter('is malformed; one that is not is: userName eq "ada"');
  }
}

/** RFC 7644, 3.4.2.2. */
export function parseFilter(text: string): Filter {
  const { filterCharacters, filterComparisons, filterDepth } = SCIM_LIMITS;
  if (text.length > filterCharacters) throw badFilter(`is longer than ${filterCharacters} characters`);
  if (UNPRINTABLE.test(text)) throw badFilter('holds a control character');
  const { tree, strings } = parseWithoutStrings(text);
  if (strings.some((string) => UNPRINTABLE.test(string))) throw badFilter('holds a control character');

  let comparisons = 0;
  function restore(node: Filter, depth: number): Filter {
    if (depth > filterDepth) throw badFilter(`is nested more than ${filterDepth} deep`);
    if ('filters' in node) {
      // The library also takes `not` between two expressions.
      if (!['and', 'or'].includes(node.op)) throw badFilter('can join expressions only with `and` and `or`');
      return { ...node, filters: node.filters.map((part) => restore(part, depth + 1)) };
    }
    if (node.op === 'not') return { ...node, filter: restore(node.filter, depth + 1) };
    if (node.op === '[]') return { ...node, valFilter: restore(node.valFilter, depth + 1) };
    if (++comparisons > filterComparisons) throw badFilter(`has more than ${filterComparisons} comparisons`);
    if (node.op === 'pr' || typeof node.compValue !== 'string') return node;
    return { ...node, compValue: strings[Number(node.compValue)] };
  }
  return restore(tree, 1);
}

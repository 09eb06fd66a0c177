import { ACTS, allows, SIGN_INS, standingOf } from '@paraph/gateway/assurance';

export const REFERENCE_FILE = 'docs/reference/assurance.md';

const rowOf = (cells: string[]): string => `| ${cells.join(' | ')} |`;

function table(): string {
  const acts = Object.entries(ACTS);
  const rows = Object.entries(SIGN_INS).map(([name, signIn]) => [
    name,
    `\`${standingOf(signIn.proofs)}\``,
    ...acts.map(([, act]) => (allows(signIn, act) ? 'yes' : '')),
  ]);
  const header = ['Sign-in', 'Standing', ...acts.map(([name]) => name)];
  return [header, header.map(() => '---'), ...rows].map(rowOf).join('\n');
}

/** The page, with the table that follows its mark printed anew from the rules. */
export const withTable = (page: string): string =>
  page.replace(/(<!-- prettier-ignore -->\n)(\|.*\n)*/, (_, mark: string) => `${mark}${table()}\n`);

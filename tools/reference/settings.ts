import { homedir } from 'node:os';
import { Settings } from '@paraph/service/host';

export const REFERENCE_FILE = 'docs/reference/settings.md';

function rowOf([name, schema]: [string, (typeof Settings.shape)[keyof Settings]]): string {
  if (!schema.description) throw new Error(`${name} has no description`);
  const fallback = [schema.parse(undefined) ?? []].flat().join().replace(homedir(), '~');
  return `| \`${name}\` | ${fallback && `\`${fallback}\``} | ${schema.description}. |`;
}

export const settingsReference = (): string => `# Settings

<!-- Made from libs/service/src/settings.ts by \`npm run reference\`. -->

Every setting is an environment variable. For any \`NAME\`, \`NAME_FILE\` may name a file that holds the value, which keeps a secret out of the environment. A wrong setting stops the start, with a message that names it.

<!-- prettier-ignore -->
| Name | Default | Meaning |
| --- | --- | --- |
${Object.entries(Settings.shape).map(rowOf).join('\n')}
`;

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

Settings tell Paraph's processes about their surroundings, such as addresses, servers and keys. Each is an environment variable, which is read when a process starts. A process with an invalid setting exits, with a message that names the setting. Policies, pools and apps are not settings: they are kept in the database, and can be [declared in a file](configuration.md).

To keep a secret out of the environment, put it in a file and add \`_FILE\` to the setting's name, as in \`DATABASE_URL_FILE=/run/secrets/database-url\`.

<!-- prettier-ignore -->
| Name | Default | Meaning |
| --- | --- | --- |
${Object.entries(Settings.shape).map(rowOf).join('\n')}
`;

import { readdirSync, readFileSync } from 'node:fs';

export interface Block {
  page: string;
  language: string;
  code: string;
}

const pagesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `${folder}/${name}`);

export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'SECURITY.md',
  ...['docs', 'examples', 'libs'].flatMap(pagesIn),
];

const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

export const BLOCKS: Block[] = PAGES.flatMap((page) =>
  [...readFileSync(page, 'utf8').matchAll(FENCED)].map(([, language, code]) => ({ page, language, code })),
);

export const proseOf = (page: string): string => readFileSync(page, 'utf8').replace(FENCED, '');

export const blocksOf = (page: string, language = 'sh'): string[] =>
  BLOCKS.filter((block) => block.page === page && block.language === language).map(({ code }) => code);

/** What a shell block is for, by what it begins with. */
export function kindOf(code: string): 'docker' | 'npm' | 'settings' | 'paraph' {
  if (/^\(?(umask.*)?docker /.test(code)) return 'docker';
  if (/^(npm|npx tsx) /.test(code)) return 'npm';
  return code.includes('paraph ') ? 'paraph' : 'settings';
}

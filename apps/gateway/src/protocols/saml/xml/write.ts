import { NAMESPACES, type QualifiedName } from '../names';

/** Markup that was built here. Any plain string that is put into a document is text, and is escaped. */
export interface Xml {
  readonly markup: string;
}

type Content = Xml | string | false | undefined;

/** XML 1.0 cannot hold these in any form. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const asReference = (character: string): string => `&#${character.charCodeAt(0)};`;

/** Some parsers read these as line breaks, as XML 1.1 does, and would then find a signature broken. */
export const protectLineBreaks = (markup: string): string => markup.replace(/[\u0085\u2028\u2029]/g, asReference);

const escape = (text: string): string =>
  protectLineBreaks(text.replace(FORBIDDEN, '').replace(/[&<>"\t\n\r]/g, asReference));

/** An attribute or a piece of content that is not there is left out. */
export function element(
  name: QualifiedName,
  attributes: Record<string, string | Date | undefined> = {},
  ...content: Content[]
): Xml {
  const written = Object.entries(attributes).map(([key, value]) => {
    if (value === undefined) return '';
    // Some apps cannot read fractions of a second.
    return ` ${key}="${value instanceof Date ? value.toISOString().replace(/\.\d+/, '') : escape(value)}"`;
  });
  const inner = content.map((part) => (typeof part === 'string' ? escape(part) : part ? part.markup : '')).join('');
  return { markup: `<${name}${written.join('')}${inner ? `>${inner}</${name}>` : '/>'}` };
}

/** The attributes that declare these prefixes. */
export const declaring = (...prefixes: (keyof typeof NAMESPACES)[]): Record<string, string> =>
  Object.fromEntries(prefixes.map((prefix) => [`xmlns:${prefix}`, NAMESPACES[prefix]]));

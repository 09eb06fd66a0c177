import { NAMESPACES, type QualifiedName } from '../names';

/** An element that was built here. Any plain string that is put into a document is text, and is escaped in `markup`. */
export interface Xml {
  readonly name: QualifiedName;
  readonly attributes: Record<string, string>;
  readonly content: (Xml | string)[];
  readonly markup: string;
}

type Content = Xml | string | false | undefined;

/** XML 1.0 cannot hold these in any form. */
const FORBIDDEN = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  '\t': '&#x9;',
  '\n': '&#xA;',
  '\r': '&#xD;',
};

// Canonical XML 1.0, 2.3, escapes other characters in text than in attributes.
export const escapeText = (text: string): string => text.replace(/[&<>\r]/g, (character) => ESCAPES[character]);
export const escapeValue = (value: string): string => value.replace(/[&<"\t\n\r]/g, (character) => ESCAPES[character]);

/** Some parsers read these as line breaks, as XML 1.1 does, and would then find a signature broken. */
const protectLineBreaks = (markup: string): string =>
  markup.replace(/[\u0085\u2028\u2029]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A date loses its fraction of a second, which some apps cannot read. */
const textOf = (value: string | Date): string =>
  value instanceof Date ? value.toISOString().replace(/\.\d+/, '') : value.replace(FORBIDDEN, '');

/** An attribute or a piece of content that is not there is left out. */
export function element(
  name: QualifiedName,
  values: Record<string, string | Date | undefined> = {},
  ...parts: Content[]
): Xml {
  const given = Object.entries(values).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, textOf(value)] as const],
  );
  const content = parts.flatMap((part): Xml['content'] =>
    part ? [typeof part === 'string' ? textOf(part) : part] : [],
  );
  const start = name + given.map(([key, value]) => ` ${key}="${protectLineBreaks(escapeValue(value))}"`).join('');
  const inner = content
    .map((part) => (typeof part === 'string' ? protectLineBreaks(escapeText(part)) : part.markup))
    .join('');
  return {
    name,
    attributes: Object.fromEntries(given),
    content,
    markup: inner ? `<${start}>${inner}</${name}>` : `<${start}/>`,
  };
}

/** The attributes that declare these prefixes. */
export const declaring = (...prefixes: (keyof typeof NAMESPACES)[]): Record<string, string> =>
  Object.fromEntries(prefixes.map((prefix) => [`xmlns:${prefix}`, NAMESPACES[prefix]]));

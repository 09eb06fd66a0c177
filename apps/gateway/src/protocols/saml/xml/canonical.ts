// Exclusive XML Canonicalization 1.0, for the elements that `write.ts` builds and no others. Those have no comments, no
// default namespace and no prefixed attributes, and each prefix has one meaning, which leaves few of its rules to apply.
import { NAMESPACES } from '../names';
import { escapeText, escapeValue, type Xml } from './write';

/** The text that a signature covers. A prefix is declared on each outermost element that uses it, and nowhere else. */
export function canonical({ name, attributes, content }: Xml, declared: string[] = []): string {
  const prefix = name.slice(0, name.indexOf(':')) as keyof typeof NAMESPACES;
  const isNew = !declared.includes(prefix);
  const declaration = isNew ? ` xmlns:${prefix}="${NAMESPACES[prefix]}"` : '';
  const written = Object.keys(attributes)
    .filter((key) => !key.startsWith('xmlns:'))
    .sort()
    .map((key) => ` ${key}="${escapeValue(attributes[key])}"`);
  const inScope = isNew ? [...declared, prefix] : declared;
  const inner = content.map((part) => (typeof part === 'string' ? escapeText(part) : canonical(part, inScope)));
  return `<${name}${declaration}${written.join('')}>${inner.join('')}</${name}>`;
}

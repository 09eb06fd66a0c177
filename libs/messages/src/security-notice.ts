// A security notice in words, which are the same in a mail, on a page and in the API.
import type { Addition, NoticeCause } from '@paraph/contracts';
import { wordFor, type Words } from './words';

type NoticeWords = Words['securityNotices'];

export interface NoticeFacts {
  cause: NoticeCause;
  added: Addition[];
  deviceName?: string | null;
  actorName?: string | null;
}

export const namesOf = ({ things, gestures }: NoticeWords, added: Addition[]): string[] =>
  added.map(({ kind, name, method, purpose, replaces, addsSamples }) => {
    const gesture = wordFor(gestures, purpose === 'passcode' ? method : purpose) ?? gestures.other;
    return wordFor(things, kind, { name, replaces, addsSamples, gesture }) ?? kind;
  });

export const noticeSentences = (words: NoticeWords, { cause, added, deviceName, actorName }: NoticeFacts): string =>
  [
    wordFor(words.causes, cause, { things: namesOf(words, added) }),
    deviceName && words.where({ device: deviceName }),
    actorName && words.who({ actor: actorName }),
  ]
    .filter(Boolean)
    .join(' ');

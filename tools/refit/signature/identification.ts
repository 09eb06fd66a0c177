import { count, OfflineSite, type Account } from '@paraph/evaluation';
import type { Fusion } from '@paraph/methods/internals';
import { inWords } from '../held-out';
import { heldOutMethod } from './held-out-method';

const CANDIDATES = 5;
/** One writer in so many is left off the site, and tries it as a stranger. */
const STRANGER_STRIDE = 5;

/** What Paraph made of a gesture that was written by `owner`, or in imitation of them. */
interface Answer {
  owner: string;
  candidates: string[];
  account?: string;
}

/**
 * Enrols the writers on one site and identifies their later gestures, verification included. A corpus in which people
 * write the same thing is left out, since enrolment refuses an ID that is taken.
 */
export async function reportIdentification(corpus: string, accounts: Account[], apart: Fusion[]): Promise<void> {
  const distinct = (key: 'writer' | 'content'): number => new Set(accounts.map((account) => account[key])).size;
  if (distinct('content') < accounts.length || distinct('writer') < accounts.length) return;
  const strangers = accounts.filter((_, n) => n % STRANGER_STRIDE === STRANGER_STRIDE - 1);
  const enrolled = accounts.filter((account) => !strangers.includes(account));
  const site = new OfflineSite(heldOutMethod(accounts, apart), { train: true });
  for (const { writer, enroll } of enrolled) site.enrol(writer, enroll);

  const answersTo = async (writers: Account[], ...roles: ('enroll' | 'genuine' | 'forgery')[]): Promise<Answer[]> => {
    const answers = [];
    for (const account of writers) {
      for (const capture of roles.flatMap((role) => account[role]))
        answers.push({ owner: account.writer, ...(await site.identify(capture, CANDIDATES)) });
    }
    return answers;
  };
  const print = (name: string, answers: Answer[], isError: (answer: Answer) => boolean): void => {
    const trials = answers.map((answer) => ({ owner: answer.owner, isError: isError(answer) }));
    if (trials.length) console.log(`    ${name}: ${inWords(count(trials))}`);
  };

  console.log(`  ${corpus}, identification among ${enrolled.length}`);
  const owners = await answersTo(enrolled, 'genuine');
  print('not first in the index', owners, ({ owner, candidates }) => candidates[0] !== owner);
  print('not among its candidates', owners, ({ owner, candidates }) => !candidates.includes(owner));
  print('not found', owners, ({ account }) => account === undefined);
  print('taken for another', owners, ({ owner, account }) => account !== undefined && account !== owner);
  print('strangers admitted', await answersTo(strangers, 'enroll', 'genuine'), ({ account }) => account !== undefined);
  print('forgers taken for the owner', await answersTo(enrolled, 'forgery'), ({ owner, account }) => account === owner);
}

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { jest } from '@jest/globals';
import { syntheticDigitWriter, syntheticSliderUser, syntheticWriter } from '@paraph/methods/synthetic';
import { parse } from 'csv-parse/sync';
import { range } from 'd3-array';
import { parseHTML } from 'linkedom';
import { evaluateCorpus } from '.';
import { readCorpusFolder } from './corpus-folder';

const root = mkdtempSync(join(tmpdir(), 'paraph-eval-'));
beforeAll(() => ['log', 'error'].forEach((stream) => jest.spyOn(console, stream).mockImplementation(() => undefined)));
afterAll(() => rmSync(root, { recursive: true }));

function save(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

async function evaluated(path, options = {}) {
  const out = join(root, 'report');
  await evaluateCorpus(join(root, path), { out, trials: '60', paper: false, ...options });
  const [json, html] = ['json', 'html'].map((type) => readFileSync(join(out, `report.${type}`), 'utf8'));
  const scores = parse(readFileSync(join(out, 'scores.csv')), { columns: true });
  return { scores, report: JSON.parse(json), page: parseHTML(html).document };
}

it('measures a folder of people, and shows their names as text', async () => {
  const names = ['<img src=x onerror=alert(1)>', '=b & "c"', 'd'];
  names.forEach((name, seed) => {
    const writer = syntheticWriter(seed, { durationMs: 2000 });
    range(5).forEach((n) =>
      save(`people/${name}/${seed ? '' : `session${n < 3 ? 9 : 10}/`}${8 + n}.json`, JSON.stringify(writer.sample(n))),
    );
    const forger = syntheticWriter(50 + seed, { durationMs: 2000, content: seed });
    save(`people/${name}/forgeries/1.json`, JSON.stringify(forger.sample(0)));
  });
  save('people/d/<b>notes.txt', 'left-handed');

  const { report, page, scores } = await evaluated('people', { samples: '3' });
  expect(report).toMatchObject({ method: 'signature', writers: 3, cold: true, ownerTrials: 6 });
  expect(report.attacks).toMatchObject([
    {
      attack: 'guess',
      trials: 30,
      equalError: { rate: 0 },
      falseRejectsAt: [{ falseRejects: null }, { falseRejects: null }],
    },
    { attack: 'forgery', trials: 3 },
  ]);
  // Only the first person has sessions.
  expect(report.weeks).toMatchObject({ retried: { trials: 2, inconclusive: true }, openedNew: { trials: 1 } });
  expect(report.weakestAccounts[0].attacks).toMatchObject([
    { attack: 'guess', trials: 10, accepted: 0 },
    { attack: 'forgery', trials: 1 },
  ]);
  expect(page.querySelector('.card b').textContent).toBe('inconclusive');

  expect(scores).toHaveLength(6 + 30 + 3);
  expect(new Set(scores.map(({ account }) => account))).toEqual(new Set([names[0], `'${names[1]}`, 'd']));
  const own = scores.filter(({ account, kind }) => account === 'd' && kind === 'owner');
  expect(own.map(({ recording }) => recording).sort()).toEqual(['d genuine 1', 'd genuine 2']);
  expect(own.map(({ score, accepted }) => [score > 40, accepted])).toEqual([
    [true, 'true'],
    [true, 'true'],
  ]);
  expect(report.byEnrolmentSamples.map(({ samples }) => samples)).toEqual([1, 1, 2, 2, 3, 3]);

  expect([...page.querySelectorAll('bdi')].map(({ textContent }) => textContent)).toEqual(
    expect.arrayContaining(names),
  );
  expect(page.querySelector('ul').textContent).toContain(`Left out ${join('d', '<b>notes.txt')}`);
  expect(page.querySelectorAll('img, script, link, li b, [src], [href]')).toHaveLength(0);
  expect([...page.querySelectorAll('b')].map(({ textContent }) => textContent)).not.toContain('0%');
});

it("measures a corpus file beside the paper's matcher, the same each time", async () => {
  const lines = range(6).flatMap((seed) =>
    range(5).map((n) => ({
      writer: seed,
      content: 'sliders',
      role: n < 3 ? 'enroll' : 'genuine',
      capture: syntheticSliderUser(seed).sample(n),
    })),
  );
  save('sliders.jsonl.gz', gzipSync(lines.map((line) => JSON.stringify(line)).join('\r\n')));
  const options = { method: 'sliders', paper: true };
  const { report } = await evaluated('sliders.jsonl.gz', options);
  expect(report).toMatchObject({ cold: false, supplement: true, attacks: [{ attack: 'known', trials: 60 }] });
  expect(report.paper).toMatchObject([{ ours: { impostorTrials: 60 }, theirs: { impostorTrials: 60 } }]);
  expect(report.identification.ranks[0].missed.rate).toBeLessThan(0.5);
  expect((await evaluated('sliders.jsonl.gz', options)).report).toEqual(report);
});

it("enrols e-BioDigit's first session and signs in with its second", async () => {
  for (const [user, session, digit, n] of range(2 * 2 * 10 * 2).map((i) => [
    i % 2,
    (i >> 1) % 2,
    (i >> 2) % 10,
    Math.floor(i / 40),
  ])) {
    const [{ t, x, y }] = syntheticDigitWriter(user).draw(String(digit), 2 * session + n).digits;
    const rows = t.map((time, i) => `${Math.round(x[i])} ${Math.round(y[i])} ${Math.round(time)} 255`);
    save(
      `digits/10${user}/session_${session + 1}/u10${user}_digit_${digit}_00${n}.txt`,
      [t.length, ...rows].join('\n'),
    );
  }
  const { takes } = await readCorpusFolder(join(root, 'digits'), {
    recording: {},
    samples: 1,
    out: '',
    onProgress: () => undefined,
  });
  const sevens = takes.filter(({ writer, content }) => writer === 'u101' && content === '7');
  expect(sevens.map(({ session, role }) => [session, role])).toEqual([
    [1, 'enroll'],
    [2, 'genuine'],
    [2, 'genuine'],
  ]);

  const { report } = await evaluated('digits', { samples: '1' });
  expect(report).toMatchObject({ method: 'drawn-pin', kind: 'digits', writers: 2, accounts: 10, ownerTrials: 20 });
});

const take = (writer, role, kind = 'air') =>
  JSON.stringify({ writer, role, capture: syntheticWriter(1, { kind, durationMs: 1000 }).sample(0) });

it.each([
  ['a line that is no take', `${take('a', 'enroll')}\n\n{"writer": "b"}`, 'line 3'],
  ['mixed kinds', `${take('a', 'enroll')}\n${take('b', 'enroll', 'imu')}`, 'mixes captures of kind air and imu'],
  ['nothing to sign in with', `${take('a', 'enroll')}\n${take('b', 'enroll')}`, 'later ones'],
  ['one person', `${take('a', 'enroll')}\n${take('a', 'genuine')}`, 'no impostor'],
  ['nothing', '', 'no recordings'],
])('refuses a corpus with %s', async (_, text, message) => {
  save('bad.jsonl', text);
  await expect(evaluated('bad.jsonl')).rejects.toThrow(message);
});

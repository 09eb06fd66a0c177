import type { AttackFigures, Calibration, Count, Estimate, Report } from '@paraph/evaluation';
import { groups } from 'd3-array';
import { COLOURS } from '../../plots/draw';
import { markup, Markup, table, type Content } from './html';
import { detPlot, enrolmentPlot, histogramPlot, rankPlot } from './report-plots';
import { STYLE } from './report-style';
import { ATTACKS, claim, weeksRows, whole } from './wording';

const FINDINGS: Record<Calibration['finding'], string> = {
  kept: 'Kept',
  consistent: 'Inconclusive',
  broken: 'Broken',
  'too-few-trials': 'Inconclusive: too few trials',
};

function shown(estimate: Estimate | Count): Markup {
  const { figure, interval } = claim(estimate);
  const tally = 'errors' in estimate ? `${whole(estimate.errors)} of ${whole(estimate.trials)}` : undefined;
  return markup`<b>${figure}</b><small>${[tally, interval].filter(Boolean).join(' · ')}</small>`;
}

const section = (title: string, lead: string, ...body: Content[]): Markup =>
  markup`<section><h2>${title}</h2><p>${lead}</p>${body}</section>`;

const pair = (...halves: Content[]): Markup => markup`<div class="pair">${halves}</div>`;

function cards({ ownersRejected, refused, attacks, supplement }: Report): Markup {
  const card = (label: string, count: Estimate): Markup => markup`<div class="card">${label}${shown(count)}</div>`;
  return markup`<div class="cards">${[
    card('Enrolments refused', refused),
    ownersRejected && !supplement ? card('Owners rejected', ownersRejected.standard) : '',
    attacks.map(({ attack, accepted, equalError }) =>
      supplement
        ? card(`${ATTACKS[attack].title}, equal error`, equalError)
        : card(ATTACKS[attack].accepted, accepted.standard),
    ),
  ]}</div>`;
}

function decisions({ ownersRejected, attacks, supplement }: Report): Markup {
  const title = 'At each strictness';
  if (supplement) return section(title, 'This method adds to another, and by design accepts nobody by itself.');
  const row = (label: string, { standard, strict }: AttackFigures['accepted']): Content[] => [
    label,
    shown(standard),
    shown(strict),
  ];
  return section(
    title,
    'What a site would decide on one try. Owners count on the accounts that the enrolment gate admits, and impostors on all.',
    table(
      ['', 'Standard', 'Strict'],
      [
        ...(ownersRejected ? [row('Owners rejected', ownersRejected)] : []),
        ...attacks.map(({ attack, accepted }) => row(ATTACKS[attack].accepted, accepted)),
      ],
    ),
  );
}

function attackSection(figures: AttackFigures, owners: number): Markup {
  const { attack, trials, equalError, falseRejectsAt, curve } = figures;
  const points = falseRejectsAt.map(({ falseRejects, trialsNeeded }) =>
    falseRejects ? shown(falseRejects) : markup`Inconclusive<small>needs ${whole(trialsNeeded)} trials</small>`,
  );
  return section(
    ATTACKS[attack].title,
    `${ATTACKS[attack].meaning} ${whole(trials)} trials, against ${whole(owners)} by the owners, with one threshold for all accounts.`,
    table(
      ['Equal error rate', ...falseRejectsAt.map(({ oneIn }) => `Owners rejected when 1 in ${whole(oneIn)} gets in`)],
      [[shown(equalError), ...points]],
    ),
    pair(
      detPlot([{ name: 'Paraph', colour: COLOURS.blue, curve }], { owners, impostors: trials }),
      histogramPlot(figures),
    ),
  );
}

function calibrationSection({ calibration }: Report): Markup {
  const rows = calibration.map(({ attack, level, promised, reached, finding }) => [
    ATTACKS[attack].title,
    `${attack === 'guess' ? 'Score' : 'Informed score'} ${level}`,
    `1 in ${whole(1 / promised)}`,
    shown(reached),
    markup`<span class="finding ${finding}">${FINDINGS[finding]}</span>`,
  ]);
  return section(
    'Does a score mean what it says?',
    'A score of 30 promises that a guess reaches it once in 1,000 tries at most. The informed score promises the same of someone who knows the content. A promise is kept, or broken, when the whole interval lies on one side of it. Otherwise it takes more trials to tell.',
    table(['Attack', 'Level', 'Promised', 'Reached', 'Finding'], rows),
  );
}

function weeksSection({ weeks, supplement }: Report): Markup {
  const title = 'Weeks at a shared device';
  if (supplement) return section(title, 'Not measured, since this method signs nobody in by itself.');
  if (!weeks) return section(title, 'Not measured: it takes recordings from more than one sitting.');
  const impostor = weeks.attack
    ? `An impostor has up to 20 ${weeks.attack === 'forgery' ? 'forgeries' : "of other people's recordings of the same content"}.`
    : 'The corpus has no forgeries and no shared content, so nobody attacks.';
  const rows = weeksRows(weeks).map(([label, meaning, figure]) => [
    label,
    figure ? shown(figure) : 'Not measured',
    meaning,
  ]);
  return section(
    title,
    `A gesture alone at a device of a default pool, with its bar, its budget of tries and its learning. The owner has one sitting a day, of up to three tries, with their recordings in order. ${impostor}`,
    table(['', 'Rate', 'Meaning'], rows),
  );
}

function weakestSection({ weakestAccounts, attacks }: Report): Markup {
  const rows = weakestAccounts.map(({ account, admitted, bestImpostor, ...tally }) => [
    markup`<bdi>${account}</bdi>${admitted ? '' : markup`<small>refused at enrolment</small>`}`,
    markup`${whole(tally.ownerRejected)} of ${whole(tally.ownerTrials)}<small>median score ${tally.ownerMedianScore.toFixed(1)}</small>`,
    ...attacks.map(({ attack }) => {
      const tried = tally.attacks.find((own) => own.attack === attack);
      if (!tried) return 'Not tried';
      const by =
        bestImpostor.attack === attack && bestImpostor.writer ? markup`, by <bdi>${bestImpostor.writer}</bdi>` : '';
      return markup`${whole(tried.accepted)} of ${whole(tried.trials)}<small>best score ${tried.bestScore.toFixed(1)}${by}</small>`;
    }),
  ]);
  return section(
    'The weakest accounts',
    "Those whose best impostor comes closest to the owner's usual score, or passes it.",
    table(['Account', 'Owner rejected', ...attacks.map(({ attack }) => ATTACKS[attack].accepted)], rows),
  );
}

function identificationSection({ identification, method }: Report): Markup {
  const title = 'Identification';
  if (!identification)
    return section(title, `Not measured: it takes two people, and a method that identifies. This is ${method}.`);
  const rows = identification.ranks
    .filter(({ rank }) => [1, 2, 3, 5, 10].includes(rank))
    .map(({ rank, missed }) => [rank, shown(missed)]);
  return section(
    title,
    `All ${whole(identification.accounts)} accounts are on one site, and its index names the likeliest writers of each later recording, before any is verified.`,
    pair(rankPlot(identification), table(['Candidates', 'Right account missed'], rows)),
  );
}

function enrolmentSection({ byEnrolmentSamples, attacks }: Report): Markup {
  const rows = groups(byEnrolmentSamples, ({ samples }) => samples).map(([samples, own]) => [
    samples,
    ...attacks.map(({ attack }) =>
      own.filter((row) => row.attack === attack).map(({ equalError }) => shown(equalError)),
    ),
  ]);
  return section(
    'Fewer enrolment samples',
    'Equal error rates when each account enrols with only its first few recordings, on a sample of the trials.',
    pair(
      enrolmentPlot(byEnrolmentSamples),
      table(['Samples', ...attacks.map(({ attack }) => ATTACKS[attack].title)], rows),
    ),
  );
}

function paperSection({ paper }: Report): Markup {
  const title = "Beside the paper's matcher";
  if (!paper) return section(title, 'Not measured, on request.');
  const rows = paper.map(({ ours, theirs }) => [
    ATTACKS[ours.attack].title,
    shown(ours.equalError),
    shown(theirs.equalError),
    `${whole(ours.ownerTrials)} and ${whole(ours.impostorTrials)}`,
  ]);
  const plots = paper.map(({ ours, theirs }) => {
    const curves = [
      { name: `Paraph, ${ATTACKS[ours.attack].title.toLowerCase()}`, colour: COLOURS.blue, curve: ours.curve },
      { name: "The paper's", colour: COLOURS.orange, curve: theirs.curve },
    ];
    return detPlot(curves, { owners: ours.ownerTrials, impostors: ours.impostorTrials });
  });
  return section(
    title,
    "Equal error rates of both matchers on the same sample of the trials. The paper's is Paraph's own implementation of it.",
    table(['Attack', 'Paraph', "The paper's", 'Trials by owners and impostors'], rows),
    pair(plots),
  );
}

function methodSection({ cold }: Report): Markup {
  const protocol = cold
    ? "Each account was measured as a site's first, with no cohort and no training."
    : "Each half of the people was in turn the accounts and the cohort, so no account's model was trained on its attackers.";
  return section(
    'How this was measured',
    `${protocol} Intervals hold 95%, and come from resampling people; none is narrower than that of independent trials. Where less than one error stands behind a rate, only its upper bound is given, and a rate from fewer than 30 trials is inconclusive. Replay checks play no part, and budgets of tries and learning only in the weeks at a shared device.`,
  );
}

/** The whole report as one page, which runs no script and fetches nothing. */
export function reportPage(corpus: string, report: Report): string {
  const { method, kind, writers, accounts, notes } = report;
  return markup`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Error rates on ${corpus}</title>
<style>${new Markup(STYLE)}</style>
<header>
<p class="brand">Paraph evaluation</p>
<h1>Error rates on <bdi>${corpus}</bdi></h1>
<p>The ${method} method, on ${kind} captures of ${whole(writers)} people with ${whole(accounts)} accounts. These first figures are at the standard strictness, with 95% intervals.</p>
</header>
<main>${[
    cards(report),
    notes.length
      ? markup`<section><h2>About this corpus</h2><ul>${notes.map((note) => markup`<li>${note}</li>`)}</ul></section>`
      : '',
    decisions(report),
    weeksSection(report),
    report.attacks.map((figures) => attackSection(figures, report.ownerTrials)),
    calibrationSection(report),
    weakestSection(report),
    identificationSection(report),
    enrolmentSection(report),
    paperSection(report),
    methodSection(report),
  ]}</main>
</html>
`.source;
}

import type { Estimate, Report, Weeks } from '@paraph/evaluation';
import { ATTACKS, claim, weeksRows, whole } from './wording';

function row(label: string, estimate: Estimate): string {
  const { figure, interval } = claim(estimate);
  return `  ${label.padEnd(34)}${figure}${interval ? ` (${interval})` : ''}`;
}

const weeksLines = (weeks: Weeks): string[] => [
  `Weeks at a shared device, ${whole(weeks.retried.trials)} sittings`,
  ...weeksRows(weeks).flatMap(([label, , figure]) => (figure ? row(label.toLowerCase(), figure) : [])),
];

/** The main figures, for a terminal. */
export function summary(report: Report): string {
  const { method, writers, accounts, ownerTrials, refused, ownersRejected, attacks, paper, identification } = report;
  return [
    `${method}: ${whole(writers)} people, ${whole(accounts)} accounts; 95% intervals; standard strictness`,
    `Owners, ${whole(ownerTrials)} trials`,
    row('enrolments refused', refused),
    ...(ownersRejected && !report.supplement ? [row('rejected', ownersRejected.standard)] : []),
    ...(identification ? [row('not identified first', identification.ranks[0].missed)] : []),
    ...attacks.flatMap(({ attack, trials, accepted, equalError }) => {
      const pair = paper?.find(({ ours }) => ours.attack === attack);
      return [
        `${ATTACKS[attack].title}, ${whole(trials)} trials`,
        ...(report.supplement ? [] : [row('accepted', accepted.standard)]),
        row('equal error rate', equalError),
        ...(pair
          ? [
              row('  on a sample of the trials', pair.ours.equalError),
              row("  the paper's, on that sample", pair.theirs.equalError),
            ]
          : []),
      ];
    }),
    ...(report.weeks ? weeksLines(report.weeks) : []),
  ].join('\n');
}

import { InvalidArgumentError, Option, type Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { wholeNumber } from './values';

/** Collects each `HEADER=USE`. A header may hold an equals sign of its own. */
function columnChoice(text: string, earlier: object[] = []): object[] {
  const [, header, use] = /^(.*)=(\w+)$/s.exec(text) ?? [];
  if (!use) throw new InvalidArgumentError('Give a header and its use, such as "Staff No=username".');
  return [...earlier, { header, use }];
}

/** A command that acts on the people named, on a group or on everybody. */
const forMany = (parent: Command, name: string, description: string): Command =>
  structured(parent, `${name} [usernames...]`, description)
    .addOption(
      new Option('--group <name>', "act on this group's members, instead of on usernames").conflicts('everyone'),
    )
    .option('--everyone', 'act on everybody, instead of on usernames')
    .option('--dry-run', 'list who would get one, and issue nothing');

const inviting = (command: Command): Command =>
  command
    .option('--days <n>', 'the days until each invitation expires (default: 14)', wholeNumber)
    .option('--again', 'include people with an unused invitation of this kind, which then stops working')
    .option('--enrolled', 'include people who can already sign in');

const OUT = ['-o, --out <file>', 'the new HTML file to write, which you print from a browser'] as const;

function addPeople(user: Command): void {
  structured(
    user,
    'import <file>',
    'import people from a CSV file, or - for standard input; without --yes, only show the changes',
  )
    .option('-y, --yes', 'make the changes')
    .option('--exact', 'let an empty cell clear a value, and take people out of groups that their row does not list')
    .option('--column <header=use>', 'read a column as username, email, groups, attribute, ignore, ...', columnChoice)
    .option('--encoding <name>', "the file's encoding, if it is not UTF-8, UTF-16 or Windows-1252")
    .action(lazily(() => import('../commands/roster/import'), 'importPeople'));

  const batches = () => import('../commands/roster/batches');
  inviting(forMany(user, 'sheets', 'print sheets with which people enrol at a shared device'))
    .option(...OUT)
    .option('--badges', 'add a QR badge to cut out, for each person who has none')
    .option('--replace-badges', 'add a QR badge for every person; their old badges stop working')
    .action(lazily(batches, 'sheets'));
  inviting(forMany(user, 'mail', 'mail invitation links')).action(lazily(batches, 'mail'));

  const reports = () => import('../commands/roster/reports');
  structured(user, 'unenrolled', 'list the people who cannot sign in yet, and the state of their invitations')
    .option('--group <name>', "list only this group's members")
    .addOption(
      new Option('--mail <state>', 'list only people whose invitation mail is in this state').choices([
        'waiting',
        'sent',
        'failed',
      ]),
    )
    .action(lazily(reports, 'unenrolled'));
  structured(user, 'failing', 'list who keeps failing to sign in, and on which devices')
    .option('--group <name>', "list only this group's members")
    .option('--days <n>', 'how many days to look back (default: 7)', wholeNumber)
    .action(lazily(reports, 'failing'));
}

function addBadges(program: Command): void {
  const code = () => import('../commands/roster/badge');
  const badge = program.command('badge').description('print, list and revoke QR badges and door cards');
  forMany(badge, 'print', 'issue QR badges to people who have none')
    .option(...OUT)
    .option('--days <n>', 'the days until each badge expires (default: never)', wholeNumber)
    .option('--replace', 'include people who have a badge, which then stops working')
    .action(lazily(() => import('../commands/roster/batches'), 'badges'));
  structured(badge, 'list <username>', "list a person's badge and door card").action(lazily(code, 'list'));
  structured(badge, 'card <username> <number>', "record a person's door card, in place of any that they have")
    .option('--days <n>', 'the days until the card expires (default: never)', wholeNumber)
    .action(lazily(code, 'setCard'));
  badge
    .command('expire <username> <when>')
    .description("set the last day of a person's QR badge, such as 2030-12-31, or never")
    .option('--card', 'set the last day of their door card instead')
    .action(lazily(code, 'expire'));
  badge
    .command('revoke <username>')
    .description("revoke a person's QR badge")
    .option('--card', 'revoke their door card instead')
    .action(lazily(code, 'revoke'));
}

/** It adds to `paraph user`, and so comes after that. */
export function addRollingOutCommands(program: Command): void {
  const user = program.commands.find((command) => command.name() === 'user');
  if (user) addPeople(user);
  addBadges(program);
}

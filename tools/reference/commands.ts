import { createProgram } from '@paraph/cli/program';
import { Help, type Command, type Option } from 'commander';

export const REFERENCE_FILE = 'docs/reference/commands.md';

/** A shorter list of options is repeated, since that is easier to read than a reference to another command. */
const FEWEST_SHARED_OPTIONS = 4;

const help = new Help();

/** Lists of options that the page has printed, each with the command that it stands under. */
type Printed = { path: string; heading: string; lines: string[] }[];

const pathOf = (command: Command): string =>
  command.parent ? `${pathOf(command.parent)} ${command.name()}` : command.name();

const leavesOf = (command: Command): Command[] =>
  command.commands.length ? command.commands.flatMap(leavesOf) : [command];

/** Help texts are plain text, in which Markdown would take `*` and `$` for markup. */
const escaped = (text: string): string => text.replace(/[*$]/g, '\\$&');

const sentenceOf = (text: string): string => `${text[0].toUpperCase()}${escaped(text.slice(1))}.`;

function optionLine(option: Option): string {
  if (!option.description) throw new Error(`${option.flags} has no description`);
  return `\`${option.flags}\`: ${escaped(help.optionDescription(option))}`;
}

function synopsisOf(command: Command): string {
  const operands = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? '...' : '');
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  const mandatory = command.options.filter((option) => option.mandatory).map(({ flags }) => flags);
  const json = command.options.some(({ long }) => long === '--json') ? ['[--json]'] : [];
  return [pathOf(command), ...operands, ...mandatory, ...json].join(' ');
}

/** The options under one heading of a command's help. Those that an earlier command has too become one line. */
function groupLines(command: Command, heading: string, lines: string[], printed: Printed): string[] {
  const earlier = printed.find((group) => group.lines.every((line) => lines.includes(line)));
  if (earlier) {
    const reference = `the same ${earlier.heading} as \`${earlier.path}\``;
    return [...lines.filter((line) => !earlier.lines.includes(line)), reference];
  }
  if (lines.length >= FEWEST_SHARED_OPTIONS) printed.push({ path: pathOf(command), heading, lines });
  return heading === 'options' ? lines : [[`${heading}:`, ...lines].join('\n    - ')];
}

function entryOf(command: Command, printed: Printed): string {
  const operands = command.registeredArguments
    .filter(({ description }) => description)
    .map((argument) => `\`${argument.name()}\`: ${escaped(help.argumentDescription(argument))}`);
  const options = command.options.filter(({ long }) => long !== '--json');
  const groups = help.groupItems(options, options, (option) => option.helpGroupHeading ?? 'Options:');
  const lines = [...groups].flatMap(([heading, members]) =>
    groupLines(command, heading.replace(/^Options(.*):$/, 'options$1'), members.map(optionLine), printed),
  );
  const title = `- **\`${synopsisOf(command)}\`** ${sentenceOf(command.description())}`;
  return [title, ...operands, ...lines].join('\n  - ');
}

function sectionOf(command: Command, printed: Printed): string {
  const lead = command.commands.length ? [sentenceOf(command.description())] : [];
  const entries = leavesOf(command).map((leaf) => entryOf(leaf, printed));
  return [`### ${pathOf(command)}`, ...lead, entries.join('\n')].join('\n\n');
}

export function commandReference(): string {
  const commands = [...createProgram().commands];
  const printed: Printed = [];
  const parts = [...help.groupItems(commands, commands, (command) => command.helpGroup())].flatMap(
    ([heading, members]) => [`## ${heading.replace(/:$/, '')}`, ...members.map((one) => sectionOf(one, printed))],
  );
  return `# Commands

<!-- Made from the help texts in apps/cli/src/usage by \`npm run reference\`. -->

This page lists every \`paraph\` command and option, as \`paraph COMMAND --help\` does. [The command line](command-line.md) explains which site a command acts on, and what its exit status means.

A value in \`<angle brackets>\` is required, one in \`[square brackets]\` is optional, and \`...\` means that you can give several. With \`--json\`, a command prints its result as JSON.

${parts.join('\n\n')}
`;
}

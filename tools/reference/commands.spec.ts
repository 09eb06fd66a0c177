import { createProgram } from '@paraph/cli/program';
import { commandReference } from './commands';

const withDescendants = (command) => [command, ...command.commands.flatMap(withDescendants)];

it('gives every option under its command, or under a command that it refers to', () => {
  const entries = commandReference().split(/^- \*\*`/m);
  const entryOf = (path) => entries.find((entry) => new RegExp(`^${path}[ \`]`).test(entry));
  for (const command of withDescendants(createProgram()).filter(({ commands }) => !commands.length)) {
    const path = [command.parent.parent, command.parent, command].flatMap((one) => one?.name() ?? []).join(' ');
    const referred = [...entryOf(path).matchAll(/the same .* as `(.*)`/g)].map(([, other]) => entryOf(other));
    for (const { flags } of command.options) expect([entryOf(path), ...referred].join()).toContain(flags);
  }
});

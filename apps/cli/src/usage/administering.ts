import type { Command } from 'commander';
import { lazily } from './lazily';
import { attributes, idFrom, wholeNumber, words } from './values';

/** A subcommand whose result has structure. */
export const structured = (parent: Command, usage: string, description: string): Command =>
  parent.command(usage).description(description).option('--json', 'print the result as JSON');

function addPeople(program: Command): void {
  const code = () => import('../commands/user');
  const user = program.command('user').description('add, import, list, invite, unlock and erase people');
  structured(user, 'add <username>', 'create a person and print their invitation link')
    .option('--name <full name>', 'the name that pages and apps show')
    .option('--email <address>', 'where their invitations and security notices are mailed')
    .option('--email-verified', 'tell apps that this email address has been verified')
    .option('--admin', 'let them administer the site')
    .action(lazily(code, 'add'));
  structured(user, 'set <username>', "change a person's names, language or attributes")
    .option('--name <full name>', 'the name that pages and apps show')
    .option('--given-name <name>', 'their given name')
    .option('--family-name <name>', 'their family name')
    .option('--language <tag>', 'their language, such as pl or pt-BR; an empty tag removes it')
    .option(
      '--attribute <name=value...>',
      'set these attributes and keep the others; an empty value removes one',
      attributes,
    )
    .action(lazily(code, 'set'));
  structured(user, 'list', 'list people').action(lazily(code, 'list'));
  structured(
    user,
    'invite <username>',
    'print a new invitation link; the person keeps their gestures and devices',
  ).action(lazily(code, 'invite'));
  structured(user, 'sign-ins <username>', "list a person's latest sign-ins, with the reason for each refusal").action(
    lazily(code, 'signIns'),
  );
  user
    .command('unlock <username>')
    .description("clear a person's failed attempts, so that they can try again")
    .action(lazily(code, 'unlock'));
  user.command('erase <username>').description('erase a person and their biometric data').action(lazily(code, 'erase'));

  const admin = program.command('admin').description('regain access when no admin can sign in');
  structured(
    admin,
    'recover [username]',
    "make a person an admin, creating them if need be, and print their invitation link; with no username, invite the site's only admin, or its first",
  ).action(lazily(code, 'recoverAdmin'));
}

function addTokens(program: Command): void {
  const code = () => import('../commands/token');
  const token = program.command('token').description('create, list and revoke API tokens');
  structured(token, 'create <name>', 'create a token and print its secret')
    .option(
      '--scope <scope...>',
      'what it may administer: people, devices, audit, site, clients, scim or admins',
      words,
    )
    .option('--role <role>', 'give it a role instead of scopes: help-desk, supervisor or auditor')
    .option('--group <name...>', 'the groups that the role is limited to')
    .option('--days <n>', 'the days until it expires (default: 365)', wholeNumber)
    .option('--never-expires', 'let it last until it is revoked')
    .action(lazily(code, 'create'));
  structured(token, 'list', 'list tokens').action(lazily(code, 'list'));
  token
    .command('revoke')
    .description('revoke a token, and every token that was created with it')
    .argument('<id>', "the token's id, from `paraph token list`", idFrom('paraph token list'))
    .action(lazily(code, 'revoke'));
}

export function addAdministeringCommands(program: Command): void {
  program.commandsGroup('Administer a site:');
  addPeople(program);
  addTokens(program);
}

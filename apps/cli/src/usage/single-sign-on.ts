import type { Command } from 'commander';
import { structured } from './administering';
import { lazily } from './lazily';
import { withLauncherSettings, withSamlSettings } from './saml';
import { words } from './values';

const withClientSettings = (command: Command): Command =>
  command
    .option('--name <name>', "the app's name, as people see it")
    .option('--type <type>', 'web (has a secret; the default), spa, native or saml')
    .option('--redirect-uri <uri...>', 'the addresses that people may be sent back to after signing in')
    .option('--post-logout-uri <uri...>', 'the addresses that people may be sent back to after signing out')
    .option('--allow-http', 'allow plain http addresses on hosts other than loopback')
    .option('--no-allow-http', 'refuse new plain http addresses (the default)')
    .option('--backchannel-logout-uri <uri>', 'where Paraph tells the app that a session has ended')
    .option(
      '--grant <grant...>',
      'the OAuth grants to allow: code, refresh, device, gesture or client-credentials (default: code refresh)',
    )
    .option('--group <name...>', 'let only members of these groups sign in to the app')
    .option('--everyone', 'let everyone sign in to the app (the default)')
    .option('--released-group <name...>', 'limit the groups that the app is told of to these; * matches any text')
    .option('--no-released-group', 'tell the app of no groups')
    .option(
      '--attribute <name...>',
      'send the app these attributes of a person, each as ATTRIBUTE or NAME_IN_APP=ATTRIBUTE',
    )
    .option('--no-attribute', 'send no attributes (the default)')
    .option(
      '--api <api...>',
      'let the app get access tokens for these APIs, each as ID for all scopes or ID=SCOPE,SCOPE',
    )
    .option('--no-api', 'let it get access tokens for no API (the default)')
    .option(
      '--minimum-acr <acr>',
      "shared accepts a sign-in on any known device, and personal only on the person's own (default: shared, but personal for a SAML app with no SOAP logout)",
    )
    .option('--strictness <level>', 'how closely a gesture must match: standard or strict')
    .option('--supplement <method...>', 'methods to ask for in addition to the passcode')
    .option(
      '--second-factor',
      "act as the app's second factor: it names a person with login_hint, and Paraph verifies only them",
    )
    .option('--self-enrolment', 'as a second factor, let a person who cannot sign in yet enrol when the app names them')
    .option('--no-self-enrolment', 'require an invitation to enrol (the default)')
    .option('--approvals', "let the app's back end ask people for signed approvals")
    .option('--no-approvals', 'do not let it ask for approvals (the default)')
    .option('--approval-callback-uri <uri>', 'where Paraph tells the app that an approval has closed')
    .option('--pkce', 'require PKCE (the default)')
    .option('--no-pkce', 'do not require PKCE; only for an app that has a secret')
    .option('--entra-tenant <id>', "make it Microsoft Entra's external authentication method for this tenant")
    .option('--entra-app <id>', 'the id of the app registration in Entra')
    .option('--entra-authority <url>', 'the address of Entra, if the tenant is in a national cloud');

const withSettings = (command: Command): Command => withSamlSettings(withLauncherSettings(withClientSettings(command)));

function addApiCommands(program: Command): void {
  const code = () => import('../commands/api');
  const api = program.command('api').description('register the APIs that apps get access tokens for');
  structured(api, 'add <id>', 'register an API')
    .requiredOption('--resource <uri>', 'the audience of its tokens')
    .requiredOption('--scope <name...>', 'its scopes', words)
    .option('--name <name>', "the API's name, as admins see it")
    .action(lazily(code, 'add'));
  structured(api, 'set <id>', "change an API's settings")
    .option('--resource <uri>', 'the audience of its tokens')
    .option('--scope <name...>', 'its scopes, which replace the present ones', words)
    .option('--name <name>', "the API's name, as admins see it")
    .action(lazily(code, 'set'));
  structured(api, 'list', 'list APIs, and the clients that may use each').action(lazily(code, 'list'));
  api.command('remove <id>').description('delete an API that no client may use').action(lazily(code, 'remove'));
}

export function addSingleSignOnCommands(program: Command): void {
  const code = () => import('../commands/client');
  program.commandsGroup('Single sign-on:');

  const client = program.command('client').description('register and change OpenID Connect and SAML apps');
  withSettings(structured(client, 'add <id>', 'register a client and print its secret')).action(lazily(code, 'add'));
  withSettings(structured(client, 'set <id>', "change a client's settings")).action(lazily(code, 'set'));
  structured(client, 'list', 'list clients').action(lazily(code, 'list'));
  structured(client, 'show <id>', "print a client's settings").action(lazily(code, 'show'));
  structured(client, 'secret <id>', "replace a client's secret and print it").action(lazily(code, 'replaceSecret'));
  client.command('remove <id>').description('delete a client and end its sessions').action(lazily(code, 'remove'));

  addApiCommands(program);

  const keys = program.command('signing-key').description('list and rotate the keys that sign tokens');
  structured(keys, 'list', 'list keys').action(lazily(code, 'listKeys'));
  structured(keys, 'rotate', 'publish new keys, and start signing with them in two days')
    .option('--compromised', 'sign with them at once, and withdraw all others')
    .action(lazily(code, 'rotateKeys'));
}

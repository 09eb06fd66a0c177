import type { Command } from 'commander';

export const withLauncherSettings = (command: Command): Command =>
  command
    .optionsGroup('Options for the launcher:')
    .option('--launch-url <url>', 'the address that the launcher opens')
    .option('--no-launch-url', "open the app's origin, or send a SAML app an assertion (the default)")
    .option('--unlisted', 'hide the app from the launcher')
    .option('--no-unlisted', 'show the app to the people who may open it (the default)');

export const withSamlSettings = (command: Command): Command =>
  command
    .optionsGroup('Options for a SAML app:')
    .option('--metadata <file or url>', "read the app's entity id, addresses and certificates from its metadata")
    .option(
      '--entity-id <id>',
      "the app's entity id, if it has no metadata; give its assertion consumer URLs with --redirect-uri",
    )
    .option(
      '--name-id <source>',
      'what to send as the NameID: persistent, transient, email, username, or another field or attribute',
    )
    .option('--no-name-id', 'let each request choose the NameID (the default)')
    .option(
      '--name-id-format <format>',
      'the format to declare for the NameID: persistent, transient, email or unspecified',
    )
    .option('--no-name-id-format', "declare the format that fits the NameID's source (the default)")
    .option('--certificate <file...>', 'the certificates that the app signs its messages with')
    .option('--no-certificate', "do not check the app's signatures")
    .option('--signed-requests', 'refuse its sign-in requests unless they are signed')
    .option('--no-signed-requests', 'accept unsigned sign-in requests too')
    .option('--logout-uri <uri>', "the app's single logout URL for browsers; for SOAP, use --backchannel-logout-uri")
    .option('--no-logout-uri', 'remove the single logout URL')
    .option('--logout-binding <binding>', 'the binding of that URL: redirect (the default) or post')
    .option('--relay-state <text>', 'the RelayState to send when the launcher opens the app')
    .option('--no-relay-state', 'send no RelayState (the default)')
    .option('--signing-key <id>', "sign the app's assertions with this key, during a key rotation")
    .option('--no-signing-key', 'sign with the current key (the default)');

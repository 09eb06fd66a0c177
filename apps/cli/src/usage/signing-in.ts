import { Option, type Command } from 'commander';
import { withRecordingOptions } from '../recording-options';
import { lazily } from './lazily';

const gestural = (command: Command): Command =>
  withRecordingOptions(
    command
      .option(
        '--method <name>',
        'signature, drawn-pin, hand-geometry, finger-poses or sliders (default: drawn-pin for digits, or else signature)',
      )
      .option(
        '--sensor <name>',
        'the sensor that made the recording; name it if a real device will capture this gesture too (default: file)',
      )
      .option('--pin <digits>', 'the PIN that was typed, for hand-geometry')
      .option('--code', 'use drawn digits as a one-time code; each file must hold the digits 0 to 9 in order')
      .option('--json', 'print the result as JSON'),
  );

export function addSigningInCommands(program: Command): void {
  program.commandsGroup('Use this terminal as a device:');
  gestural(
    program
      .command('enroll')
      .description('enrol a passcode from recordings, creating the person if need be')
      .argument('<username>')
      .argument('<file...>', 'one recording for each sample')
      .addOption(
        new Option('--id', 'enrol an ID gesture, which stands in for the username on shared devices').conflicts('code'),
      )
      .option('--text <digits>', 'the digits that were drawn (default: the digits that Paraph recognises)')
      .option('--consent', "state that the person has read the site's consent notice, and agrees to it")
      .option('--cohort', "state that they also let their samples help to train others' models and shared ones")
      .option('--language <tag>', 'the language that they read the notice in'),
  ).action(lazily(() => import('../commands/enroll'), 'enroll'));

  gestural(
    program
      .command('signin')
      .description('sign in through the gateway, as a device would')
      .argument('<username|id-file>', 'a username or, on a shared device, a recording of an ID gesture')
      .argument('<file...>', "the passcode's recording, or the files of its sensors")
      .option('--strict', 'judge the gesture at the strict level')
      .option('--shared', 'act as the shared device even for someone who enrolled here')
      .option('--with <method=file...>', 'recordings for the methods that are asked for in addition to the passcode'),
  ).action(lazily(() => import('../commands/signin'), 'signin'));
}

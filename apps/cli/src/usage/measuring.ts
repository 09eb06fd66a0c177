import { Option, type Command } from 'commander';
import { withRecordingOptions } from '../recording-options';
import { lazily } from './lazily';
import { svgFile } from './values';

export function addMeasuringCommands(program: Command): void {
  program.commandsGroup('Work with recordings, with no server:');
  withRecordingOptions(
    program
      .command('convert')
      .description("print a device's recording as capture JSON")
      .argument('<file...>', "a file, a folder, a zip, or the files of one recording's sensors")
      .option('--plot <file.svg>', 'also draw the path and the signals, before and after preprocessing', svgFile),
  ).action(lazily(() => import('../commands/convert'), 'convert'));

  program
    .command('score')
    .description('score captures in bulk, from JSON lines on standard input')
    .addOption(
      new Option('--matcher <name>', "Paraph's matcher, or the one from the method's research paper")
        .choices(['paraph', 'paper'])
        .default('paraph'),
    )
    .action(lazily(() => import('../commands/score'), 'score'));

  withRecordingOptions(
    program
      .command('eval')
      .description('measure error rates on your own recordings, and write a report')
      .argument(
        '<corpus>',
        'a corpus file, a folder with a subfolder for each person, or a copy of the e-BioDigit data set',
      )
      .option('--out <folder>', 'where to write report.html, report.json and scores.csv', 'paraph-report')
      .option('--json', 'print the figures as JSON, in place of the summary')
      .option('--method <name>', 'the method to measure, if not the usual one for these captures')
      .option('--samples <count>', "how many of each account's recordings enrol it")
      .option('--same-content', 'everyone in the folder wrote the same thing')
      .option('--trials <count>', 'the approximate limit on trials for each kind of attack', '32000')
      .option(
        '--cold',
        "measure as for a site's first account, with no other people to compare with and no trained model",
      )
      .option(
        '--season <count>',
        'how many attempts an account can learn from before its equal error rate is measured again',
      )
      .option('--no-paper', "skip the comparison with the research paper's matcher, which is slow"),
  ).action(lazily(() => import('../commands/eval'), 'evaluateCorpus'));
}

import { CommanderError } from 'commander';
import { EXIT, report } from './exit';
import { createProgram } from './usage/program';

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT.badInput;
  else process.exitCode = report(error);
}

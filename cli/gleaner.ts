#!/usr/bin/env node
import { parseArgs } from 'node:util';
import { messageOf } from '../lib/words';
import { version } from '../package.json';
import { runCommand } from './run-command';

const USAGE = `Usage: gleaner run RECIPE [--start URL]... [--out FILE] [--format csv|json|jsonl]
                          [--profile DIR] [--report FILE] [--skip-walls]

Runs a recipe in a headless Chrome and writes its rows.

  --start URL     Start here, not at the recipe's addresses. Can be repeated.
  --out FILE      Write to a .csv, .json or .jsonl file, not to standard output.
  --format NAME   The format, where no file ending names it. The default is csv.
  --profile DIR   Keep runs and logins there. An unfinished run of an unchanged recipe continues.
  --report FILE   Write the whole report, with every address and the log, to a text file.
  --skip-walls    Count login forms and challenges as failed pages, and go on.

Exit status: 0 every page was read; 1 pages failed, were refused or were not reached; 2 bad input, or it could not run.
`;

async function main(): Promise<number> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      start: { type: 'string', multiple: true },
      out: { type: 'string' },
      format: { type: 'string' },
      profile: { type: 'string' },
      report: { type: 'string' },
      'skip-walls': { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
      version: { type: 'boolean' },
    },
  });
  const [command, recipe, extra] = positionals;
  if (values.help || values.version) {
    process.stdout.write(values.help ? USAGE : `${version}\n`);
    return 0;
  }
  if (command !== 'run')
    throw new Error(`${command ? `“${command}” is not a command` : 'A command is missing'}.\n\n${USAGE}`);
  if (!recipe || extra) throw new Error(`“run” takes one recipe file.\n\n${USAGE}`);
  return runCommand(recipe, values);
}

process.exitCode = await main().catch((error) => {
  console.error(`gleaner: ${messageOf(error).replace(/\. To specify a positional argument.*/s, '.')}`);
  return 2;
});

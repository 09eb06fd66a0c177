import { createReadStream } from 'node:fs';
import { opendir, stat } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import {
  FILE_LIMITS,
  mayHoldRecording,
  readCapture,
  Unreadable,
  type NamedBytes,
  type OpenOption,
} from '@paraph/capture/files';
import { Problem, type Capture } from '@paraph/contracts';
import { FLAG_FOR, type RecordingOptions } from './recording-options';

const refusal = (path: string, cause: string): Problem => new Problem('bad-capture', `${path}: ${cause}`);

async function filesAt(path: string): Promise<string[]> {
  if (!(await stat(path)).isDirectory()) return [path];
  const files: string[] = [];
  const walk = async (folder: string): Promise<void> => {
    for await (const entry of await opendir(folder)) {
      const inner = join(folder, entry.name);
      if (!mayHoldRecording(relative(path, inner))) continue;
      if (entry.isDirectory()) await walk(inner);
      else if ((await stat(inner)).isFile()) files.push(inner);
      if (files.length > FILE_LIMITS.files) throw refusal(path, `holds more than ${FILE_LIMITS.files} files`);
    }
  };
  await walk(path);
  if (!files.length) throw refusal(path, 'holds no recording');
  return files.sort();
}

async function load(paths: string[]): Promise<NamedBytes[]> {
  const files = [];
  let room = FILE_LIMITS.bytes;
  for (const name of new Set((await Promise.all(paths.map(filesAt))).flat())) {
    // A pipe has no size to ask for, so reading stops one byte past the limit, which `readCapture` then refuses.
    const bytes = await buffer(createReadStream(name, { end: room, highWaterMark: 1024 * 1024 }));
    files.push({ name, bytes });
    if ((room -= bytes.length) < 0) break;
  }
  return files;
}

/** Reads one recording: a file, a folder, a zip, or the files of its sensors. What it assumes goes to standard error. */
export async function readRecording(paths: string[], options: RecordingOptions = {}): Promise<Capture> {
  const files = await load(paths).catch((error: unknown) => {
    const { code, path = paths[0] } = error as NodeJS.ErrnoException;
    throw code === 'ENOENT' ? refusal(path, 'there is no such file or folder') : error;
  });
  const tell = options.onNote ?? ((note: string) => console.error(`paraph: ${note}`));
  const onNote = (note: string, settledBy?: OpenOption) =>
    tell(settledBy ? `${note} (see ${FLAG_FOR[settledBy]})` : note);
  try {
    return await readCapture(files, { ...options, onNote });
  } catch (error) {
    if (error instanceof Unreadable && error.settledBy.length) {
      error.message += `: give ${error.settledBy.map((option) => FLAG_FOR[option]).join(', or ')}`;
    }
    throw error;
  }
}

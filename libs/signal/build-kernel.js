// Compiles each kernel and inlines it in a module, which then loads at once in Node, Jest and browsers alike.
import { Buffer } from 'node:buffer';
import { readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import asc from 'assemblyscript/asc';

const folder = join(import.meta.dirname, 'assembly');
for (const file of readdirSync(folder)) {
  let binary;
  const flags = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--importMemory', '--outFile', 'kernel'];
  const { error, stderr } = await asc.main([file, '--baseDir', folder, ...flags], {
    writeFile: (_name, contents) => void (binary = contents),
  });
  if (error) throw new Error(stderr.toString());

  const name = basename(file, '.ts');
  writeFileSync(
    join(import.meta.dirname, `src/${name}-kernel.generated.ts`),
    `export const ${name.toUpperCase()}_KERNEL_BASE64 = '${Buffer.from(binary).toString('base64')}';\n`,
  );
}

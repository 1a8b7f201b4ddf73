import { writeFileSync } from 'node:fs';
import type { Source } from '../../../shared/config/source.ts';
import { lineChunks, workFile } from '../read/csv/utf8-file.ts';
import type { RawFile } from '../read/list-files.ts';
import type { SourceFile } from '../read/source-reader.ts';
import type { RunContext } from './run-context.ts';

const SAMPLE_BYTES = 2 * 2 ** 20;
const SAMPLE_FILES = 20;

/** The start of a source, for a preview: its first files, and of a large text file only its first lines. */
export function sampleOf(source: Source, files: SourceFile[], run: RunContext): SourceFile[] {
  if (source.format === 'bank_statement') return files.slice(0, SAMPLE_FILES);
  const sample: RawFile[] = [];
  let bytes = 0;
  for (const file of files.slice(0, SAMPLE_FILES) as RawFile[]) {
    if (sample.length > 0 && bytes + file.size > SAMPLE_BYTES) break;
    bytes += file.size;
    sample.push(
      file.size > SAMPLE_BYTES && /\.(csv|jsonl|ndjson)$/i.test(file.name) ? headOf(file, run) : file,
    );
  }
  return sample;
}

function headOf(file: RawFile, run: RunContext): RawFile {
  const absolutePath = workFile(run);
  for (const chunk of lineChunks(file.absolutePath)) {
    writeFileSync(absolutePath, chunk.subarray(0, chunk.indexOf('\n', chunk.length >> 2) + 1 || undefined));
    break;
  }
  return { ...file, absolutePath };
}

import type { CsvOptions, Source } from '../../../shared/config/source.ts';
import { statementFileKeys, statementSourceKeys } from '../../../shared/config/statement.ts';
import { jsonPointer } from '../../../shared/problem.ts';
import { configError, type Findings } from '../compile/config-problem.ts';
import { text } from '../compile/expr.ts';
import { sourcePrefix } from '../compile/source-columns.ts';
import { parseTime } from '../compile/strftime.ts';
import { OWN_FOLDERS } from '../lake/paths.ts';
import type { Draft } from './salvage.ts';

/** Read as a lake path, `/data/`, `~/Downloads` or `s3://bucket` would name a folder that is not there, and give no rows. */
const OUTSIDE = /^(~?[/\\]|[a-z]:|\w+:\/\/)/i;

export function checkSources({ config, pathOf }: Draft, findings: Findings): void {
  config.source_containers.forEach((source, index) => {
    const path = pathOf('source_containers', source);
    findings.attempt(`${path}/path_prefix`, () =>
      checkPrefix(source, config.source_containers.slice(0, index)),
    );
    if (source.schema.length === 0 && source.format !== 'bank_statement') {
      findings.add(
        `${path}/schema`,
        configError('missing', `A ${source.format} source needs a schema with at least one column.`),
      );
    }
    findings.noRepeats(
      'column',
      source.schema.map(({ name }, column) => [name.trim(), `${path}/schema/${column}/name`]),
    );
    if (source.format !== 'bank_statement') refuseBankKeys(source, path, findings);
    checkOptions(source.csv ?? {}, `${path}/csv`, findings);
    for (const [file, options] of Object.entries(source.files ?? {})) {
      checkOptions(options, path + jsonPointer('files', file), findings);
    }
  });
}

function refuseBankKeys(source: Source, path: string, findings: Findings): void {
  const used = (values: object, keys: object) => Object.keys(values).filter((key) => key in keys);
  const places = [
    ...used(source, statementSourceKeys).map((key) => [key]),
    ...Object.entries(source.files ?? {}).flatMap(([file, options]) =>
      used(options, statementFileKeys).map((key) => ['files', file, key]),
    ),
  ];
  for (const place of places) {
    findings.add(
      path + jsonPointer(...place),
      configError(
        'unknown-key',
        `"${place.at(-1)}" has no effect on a ${source.format} source.`,
        'Remove it, or set "format" to "bank_statement".',
      ),
    );
  }
}

function checkPrefix(source: Source, earlier: Source[]): void {
  const prefix = sourcePrefix(source);
  const folders = prefix.toLowerCase().split('/');
  if (prefix === '' || folders.includes('..') || OUTSIDE.test(source.path_prefix) || prefix.includes('\0')) {
    throw configError(
      'prefix',
      `"${source.path_prefix}" is not a folder inside the lake.`,
      'Name one from the top of the lake, such as banks/chequing/. To read another folder, put a link to it in the lake.',
    );
  }
  if (OWN_FOLDERS.some((own) => own === folders[0])) {
    throw configError(
      'prefix',
      `Tarn writes ${folders[0]}/ itself, so it cannot be a source.`,
      'A promotion can read a table.',
    );
  }
  const mine = `${prefix}/`.toLowerCase();
  const other = earlier.find((candidate) => {
    const theirs = `${sourcePrefix(candidate)}/`.toLowerCase();
    return mine.startsWith(theirs) || theirs.startsWith(mine);
  });
  if (other) {
    throw configError(
      'prefix',
      `This folder and that of the source "${other.id}" are nested: one holds the other.`,
      'Give each source a folder of its own. Several mappings can read one source.',
    );
  }
}

function checkOptions({ date_format }: CsvOptions, path: string, findings: Findings): void {
  if (date_format !== undefined)
    findings.attempt(`${path}/date_format`, () => parseTime(text(''), date_format));
}

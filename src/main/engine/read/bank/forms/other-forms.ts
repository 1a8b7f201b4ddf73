import { ProblemError } from '../../../../../shared/problem.ts';

const DOWNLOAD = 'On your bank’s site, download the same transactions as CSV, XLSX or OFX.';
const RESAVE = 'Download CSV, XLSX or OFX instead, or open it in a spreadsheet and save it as XLSX.';

/** Forms that banks hand out and Tarn does not read, known by how they start. */
const FORMS = [
  { name: 'a PDF', start: /^\s*%PDF-/, hint: DOWNLOAD },
  {
    name: 'an old (.xls) or password-protected Excel workbook',
    start: /^\xd0\xcf.\xe0\xa1\xb1/,
    hint: RESAVE,
  },
  { name: 'a CAMT statement', start: /^[^]{0,200}<[^]*camt\.05/, hint: DOWNLOAD },
  {
    name: 'a web page or XML, whatever its name says',
    start: /^(?:\xef\xbb\xbf)?\s*<(?:!doctype|html|table|meta|\?xml)/i,
    hint: RESAVE,
  },
  { name: 'a QIF file', start: /^(?:\xef\xbb\xbf)?\s*!(?:Type|Account|Option)\b/i, hint: DOWNLOAD },
  { name: 'an MT940 statement', start: /^:20:[^]*^:25:/m, hint: DOWNLOAD },
];

const NAMED = { '.pdf': FORMS[0]!, '.xls': FORMS[1]! };

export function refuseOtherForms(head: string): void {
  const form = FORMS.find(({ start }) => start.test(head));
  if (form) throw unsupported(form);
}

/** The advice for a file whose content was no statement and whose name says what it was meant to be. */
export function refusalByName(fileName: string): ProblemError | undefined {
  const form = Object.entries(NAMED).find(([extension]) => fileName.toLowerCase().endsWith(extension))?.[1];
  return form && unsupported(form);
}

function unsupported({ name, hint }: (typeof FORMS)[number]): ProblemError {
  return new ProblemError({
    code: 'unsupported-format',
    message: `This file is ${name}, which Tarn does not read.`,
    hint,
  });
}

import { useState } from 'react';
import type { FileChoices, FileReader } from '../../../shared/api/files.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { call } from '../../api/client.ts';
import { pipelineName } from '../../api/lake-store.ts';
import { Dialog, openDialog } from '../../ui/dialog.tsx';
import { Row, Spacer } from '../../ui/layout.tsx';
import { Select } from '../../ui/select.tsx';
import { attempt } from '../../ui/toast.tsx';
import { Switch } from '../../ui/toggle.tsx';
import { CorrectFileButton } from '../statements/correct-button.tsx';
import { splitPath } from './file-state.tsx';

const FOUND = 'found';
const FIND_OUT = { id: FOUND, label: 'Find out from the file' } as const;

const DATE_FORMATS = [
  { id: '%d/%m/%Y', label: 'Day first: 31/12/2026' },
  { id: '%m/%d/%Y', label: 'Month first: 12/31/2026' },
  { id: '%d/%m/%y', label: 'Day first: 31/12/26' },
  { id: '%m/%d/%y', label: 'Month first: 12/31/26' },
  { id: '%d.%m.%Y', label: 'Day first: 31.12.2026' },
  { id: '%d.%m.%y', label: 'Day first: 31.12.26' },
  { id: '%d-%m-%Y', label: 'Day first: 31-12-2026' },
  { id: '%m-%d-%Y', label: 'Month first: 12-31-2026' },
  { id: '%Y-%m-%d', label: 'Year first: 2026-12-31' },
];

const DECIMAL_MARKS = [
  FIND_OUT,
  { id: '.', label: 'Point: 1,234.56' },
  { id: ',', label: 'Comma: 1.234,56' },
] as const;

const choicesOf = ({ options: { date_format, decimal_mark, skip } }: FileReader): FileChoices => ({
  date_format,
  decimal_mark,
  skip: skip || undefined,
});

interface ReadingDialogProps {
  file: string;
  readers: FileReader[];
  first: FileReader;
  onClose: () => void;
}

function ReadingDialog({ file, readers, first, onClose }: ReadingDialogProps) {
  const [reader, setReader] = useState(first);
  const [choices, setChoices] = useState(choicesOf(first));
  const { date_format, decimal_mark, skip } = choices;
  const typedFormat = reader.options.date_format;
  const isListed = !typedFormat || DATE_FORMATS.some(({ id }) => id === typedFormat);
  const save = () => call('files.choose', { slug: reader.slug, file, choices });

  function chooseReader(slug: string) {
    const next = readers.find((candidate) => candidate.slug === slug) ?? first;
    setReader(next);
    setChoices(choicesOf(next));
  }

  return (
    <Dialog
      title={`How to read ${splitPath(file).name}`}
      submit={{ label: 'Save and run', run: save }}
      onClose={onClose}
    >
      {readers.length > 1 && (
        <Select
          label="Pipeline"
          options={readers.map(({ slug }) => ({ id: slug, label: pipelineName(slug) }))}
          value={reader.slug}
          onChange={chooseReader}
        />
      )}
      {reader.format === 'csv' && (
        <>
          <Select
            label="Dates"
            options={[
              FIND_OUT,
              ...DATE_FORMATS,
              ...(isListed ? [] : [{ id: typedFormat, label: typedFormat }]),
            ]}
            value={date_format ?? FOUND}
            isDisabled={skip}
            onChange={(id) => setChoices({ ...choices, date_format: id === FOUND ? undefined : id })}
          />
          <Select
            label="Decimal mark"
            options={DECIMAL_MARKS}
            value={decimal_mark ?? FOUND}
            isDisabled={skip}
            onChange={(id) => setChoices({ ...choices, decimal_mark: id === FOUND ? undefined : id })}
          />
        </>
      )}
      <Row>
        <Switch
          isSelected={skip ?? false}
          onChange={(isOn) => setChoices({ ...choices, skip: isOn || undefined })}
        >
          Skip this file
        </Switch>
        <Spacer />
        {reader.format === 'bank_statement' && (
          <CorrectFileButton slug={reader.slug} file={file} onOpen={onClose} />
        )}
      </Row>
      <p className="muted">This is saved in the pipeline's config. The file itself is never changed.</p>
    </Dialog>
  );
}

/** Asks how one file is to be read, starting with the pipeline `slug`. */
export function chooseReading(file: string, slug?: string): Promise<void> {
  return attempt(async () => {
    const readers = await call('files.readers', { file });
    const first = readers.find((reader) => reader.slug === slug) ?? readers[0];
    if (!first) throw new ProblemError({ code: 'not-found', message: `No pipeline reads ${file}.` });
    openDialog((close) => <ReadingDialog file={file} readers={readers} first={first} onClose={close} />);
  });
}

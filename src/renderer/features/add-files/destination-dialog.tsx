import { useState } from 'react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { useQuery } from '../../api/use-query.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { fileName, plural } from '../../ui/format.ts';
import { Select } from '../../ui/select.tsx';

export interface Destination {
  pipeline: PipelineSummary;
  source: PipelineSummary['sources'][number];
}

interface DestinationDialogProps {
  paths: readonly string[];
  choices: readonly Destination[];
  /** With no destination, the file is to start a new pipeline. */
  onChoose: (destination: Destination | undefined) => void;
  onClose: () => void;
}

const NEW_PIPELINE = { id: 'new', label: 'A new pipeline…', description: 'Tarn proposes one from the file' };

/** The choice to start with: a source of bank files for what reads as one, and else the first. */
function useLikeliest(path: string, choices: readonly Destination[]) {
  const bank = choices.findIndex(({ source }) => source.format === 'bank_statement');
  const { data, loading } = useQuery('pipelines.propose', bank > 0 ? { path } : null);
  return { id: String(data?.isBankFile ? bank : 0), loading };
}

export function DestinationDialog({ paths, choices, onChoose, onClose }: DestinationDialogProps) {
  const [picked, pick] = useState<string>();
  const likeliest = useLikeliest(paths[0]!, choices);
  const id = picked ?? likeliest.id;
  const isOne = paths.length === 1;
  const chosen = choices[Number(id)];
  const sources = choices.map(({ pipeline, source }, index) => ({
    id: String(index),
    label: `${pipeline.name}: ${source.name ?? source.id}`,
    description: source.path_prefix,
  }));
  return (
    <Dialog
      title={`Add ${isOne ? fileName(paths[0]!) : plural(paths.length, 'file')}`}
      submit={{ label: 'Add', isDisabled: !picked && likeliest.loading, run: () => onChoose(chosen) }}
      onClose={onClose}
    >
      <Select
        label="Source"
        description={chosen && `A copy goes into ${chosen.source.path_prefix}`}
        options={isOne ? [...sources, NEW_PIPELINE] : sources}
        value={id}
        onChange={pick}
      />
    </Dialog>
  );
}

import { useState } from 'react';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { plural } from '../../ui/format.ts';
import { Select } from '../../ui/select.tsx';

export interface Destination {
  pipeline: PipelineSummary;
  source: PipelineSummary['sources'][number];
}

interface DestinationDialogProps {
  count: number;
  choices: readonly Destination[];
  /** With no destination, the file is to start a new pipeline. */
  onChoose: (destination: Destination | undefined) => void;
  onClose: () => void;
}

const NEW_PIPELINE = { id: 'new', label: 'A new pipeline…', description: 'Tarn proposes one from the file' };

export function DestinationDialog({ count, choices, onChoose, onClose }: DestinationDialogProps) {
  const [id, setId] = useState('0');
  const chosen = choices[Number(id)];
  const sources = choices.map(({ pipeline, source }, index) => ({
    id: String(index),
    label: `${pipeline.name}: ${source.name ?? source.id}`,
    description: source.path_prefix,
  }));
  return (
    <Dialog
      title={`Add ${plural(count, 'file')}`}
      submit={{ label: 'Add', run: () => onChoose(chosen) }}
      onClose={onClose}
    >
      <Select
        label="Source"
        description={chosen && `A copy goes into ${chosen.source.path_prefix}`}
        options={count === 1 ? [...sources, NEW_PIPELINE] : sources}
        value={id}
        onChange={setId}
      />
    </Dialog>
  );
}

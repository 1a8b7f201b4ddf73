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
  onChoose: (destination: Destination) => void;
  onClose: () => void;
}

export function DestinationDialog({ count, choices, onChoose, onClose }: DestinationDialogProps) {
  const [index, setIndex] = useState('0');
  const chosen = choices[Number(index)];
  return (
    <Dialog
      title={`Add ${plural(count, 'file')}`}
      submit={{ label: 'Add', run: () => chosen && onChoose(chosen) }}
      onClose={onClose}
    >
      <Select
        label="Source"
        description={`A copy goes into ${chosen?.source.path_prefix}`}
        options={choices.map(({ pipeline, source }, position) => ({
          id: String(position),
          label: `${pipeline.name}: ${source.name ?? source.id}`,
          description: source.path_prefix,
        }))}
        value={index}
        onChange={setIndex}
      />
    </Dialog>
  );
}

import { FolderSync } from 'lucide-react';
import { Button } from '../../ui/button.tsx';
import { Card } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toast.tsx';
import type { Feature } from '../feature.ts';
import { chooseLake } from './choose-lake.tsx';
import { LakePath } from './lake-path.tsx';

function LakeSettings() {
  return (
    <Card
      title="Lake"
      description="One folder holds your files, pipelines and tables. Back it up or move it like any other."
      actions={<Button onPress={() => attempt(chooseLake)}>Choose another lake…</Button>}
    >
      <LakePath path="" />
    </Card>
  );
}

export const lake: Feature = {
  settings: [LakeSettings],
  commands: [{ id: 'lake.choose', title: 'Choose another lake…', icon: FolderSync, run: chooseLake }],
};

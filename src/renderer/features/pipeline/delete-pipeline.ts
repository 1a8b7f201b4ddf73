import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import { call } from '../../api/client.ts';
import { refreshLake } from '../../api/lake-store.ts';
import { navigate } from '../../navigation/navigate.ts';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';

/** The sample holds nothing of the user's, so it goes without a question. */
export async function deletePipeline({ slug, name, sample }: PipelineSummary): Promise<void> {
  const question = {
    title: `Delete ${name}?`,
    message: 'Its config and its tables are deleted. Your raw files stay where they are.',
    action: 'Delete pipeline',
  };
  if (!sample && !(await confirm(question))) return;
  await call('pipelines.delete', { slug });
  await refreshLake();
  navigate({ screen: 'start' }, { replace: true });
  toast({ title: sample ? 'The sample is removed' : `${name} is deleted` });
}

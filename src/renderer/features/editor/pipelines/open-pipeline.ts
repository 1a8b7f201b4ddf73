import { call } from '../../../api/client.ts';
import { useLake } from '../../../api/lake-store.ts';
import { navigate } from '../../../navigation/navigate.ts';

/** Goes to a pipeline that was just made, once the frame knows of it. */
export async function openPipeline(slug: string, inEditor = false): Promise<void> {
  useLake.setState({ pipelines: await call('pipelines.list', {}) });
  navigate({ screen: inEditor ? 'editor' : 'pipeline', slug });
}

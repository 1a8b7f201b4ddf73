import { useState } from 'react';
import { flushSync } from 'react-dom';
import { connector } from '../../../shared/config/connector.ts';
import { literalSecrets } from '../../../shared/config/secrets.ts';
import { type JsonObject, sameJson, valueAt } from '../../../shared/json/value.ts';
import { jsonPointer, type Problem } from '../../../shared/problem.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate, useUnsavedGuard } from '../../navigation/navigate.ts';
import { Button } from '../../ui/button.tsx';
import { PageBody, Spacer, Toolbar } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { PaneFailure } from '../../ui/pane-boundary.tsx';
import { SplitPane } from '../../ui/split-pane.tsx';
import { attempt, toast } from '../../ui/toast.tsx';
import { useProblems } from '../editor/draft/use-problems.ts';
import { PAUSE, useSettled } from '../editor/draft/use-settled.ts';
import { EditorContext } from '../editor/editor-context.ts';
import { freeName } from '../../../shared/free-name.ts';
import { addNode } from '../editor/model/new-node.ts';
import { idsOf } from '../editor/model/nodes.ts';
import { type Outline, readOutline } from '../editor/model/outline.ts';
import { ImportFields } from './import-fields.tsx';
import { SamplePane } from './sample-pane.tsx';
import { useTrial } from './use-trial.ts';

const NO_PROBLEMS: Problem[] = [];

interface Props {
  slug: string;
  /** Left out for a new import. */
  id?: string;
}

/** A password that is typed here is no problem, since saving moves it to the keychain. */
function withoutLiteralProblems(problems: Problem[], written: JsonObject, pointer: string): Problem[] {
  const { data } = connector.safeParse(written.connector);
  const literal = (data ? literalSecrets(data) : []).map(({ path }) => jsonPointer(...path));
  return problems.filter(
    ({ path }) => !literal.some((rest) => path === `${pointer}/connector/config${rest}`),
  );
}

/** Edits a copy of the whole config, so that the forms know its tables, and saves the one import. */
function Draft({ slug, id, start, index }: Props & { start: Outline; index: number }) {
  const pointer = jsonPointer('imports', index);
  const [config, change] = useState(start);
  const [selected, select] = useState(pointer);
  const [saved, setSaved] = useState(() => valueAt(start, pointer));
  const written = valueAt(config, pointer) as JsonObject;
  const isChanged = !sameJson(written, saved);
  useUnsavedGuard(isChanged);

  const text = useSettled(JSON.stringify(config), PAUSE.toAsk);
  const found = useProblems(slug, text, NO_PROBLEMS);
  const problems = isChanged || id ? withoutLiteralProblems(found, written, pointer) : [];
  const trial = useTrial((signal) => call('imports.test', { slug, import: written }, signal));
  const leave = () => navigate({ screen: 'imports', slug });

  async function save() {
    // A new import is known by its table, which the user has named.
    const ownId = id ?? freeName(String(written.targetStore), idsOf(start, 'import'));
    const { moved } = await call('imports.save', { slug, import: { ...written, id: ownId }, replaces: id });
    flushSync(() => setSaved(written));
    const description = moved.length > 0 ? `Moved to the keychain: ${moved.join(', ')}` : undefined;
    toast({ title: 'Import saved', description });
    leave();
  }

  return (
    <EditorContext
      value={{ slug, config, text, problems, pointer: selected, select, reveal: select, change }}
    >
      <Toolbar label="Import">
        <h2>{id ? 'Edit import' : 'New import'}</h2>
        <Spacer />
        <Button onPress={leave}>Cancel</Button>
        <Button variant="primary" onPress={() => attempt(save)}>
          Save import
        </Button>
      </Toolbar>
      <SplitPane label="Size of the form" direction="column" initial={62}>
        <PageBody>
          <ImportFields pointer={pointer} />
        </PageBody>
        <SamplePane {...trial} />
      </SplitPane>
    </EditorContext>
  );
}

function Start({ text, ...props }: Props & { text: string }) {
  const { slug, id } = props;
  const outline = readOutline(text);
  const start = outline && id === undefined ? addNode(outline, 'import', { slug, columns: [] }) : outline;
  const index = start?.imports?.findLastIndex((one) => id === undefined || one.id === id) ?? -1;
  if (start && index !== -1) return <Draft {...props} start={start} index={index} />;
  const message = outline
    ? `There is no import "${id}".`
    : 'The config cannot be read. Mend it in the editor first.';
  return (
    <PaneFailure
      problem={{ code: 'not-found', message }}
      onRetry={() => navigate({ screen: 'imports', slug })}
    />
  );
}

export function ImportEditor(props: Props) {
  const file = useQuery('config.read', { slug: props.slug });
  return <Loaded query={file}>{({ text }) => <Start {...props} text={text} />}</Loaded>;
}

import { CloudDownload, Plus } from 'lucide-react';
import type { ImportList } from '../../../shared/api/imports.ts';
import { RUN_EVENTS } from '../../api/active-runs.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/use-query.ts';
import { navigate } from '../../navigation/navigate.ts';
import type { Routes } from '../../navigation/routes.ts';
import { Button } from '../../ui/button.tsx';
import { Card, EmptyState, PageBody, Row, Spacer } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { attempt } from '../../ui/toast.tsx';
import { lazyNamed } from '../feature.ts';
import { ImportCard } from './import-card.tsx';
import styles from './imports.module.css';

const ImportEditor = lazyNamed(() => import('./import-editor.tsx'), 'ImportEditor');

function Consent({ slug, hosts }: { slug: string; hosts: string[] }) {
  return (
    <Card
      title="Accept this pipeline's hosts"
      description="It came from a bundle, and connects to nothing until you agree."
      actions={
        <Button variant="primary" onPress={() => attempt(() => call('imports.accept', { slug, hosts }))}>
          Accept hosts
        </Button>
      }
    >
      <ul className={styles.hosts}>
        {hosts.map((host) => (
          <li key={host}>{host}</li>
        ))}
      </ul>
    </Card>
  );
}

function Imports({ slug, imports, unacceptedHosts }: ImportList & { slug: string }) {
  const add = (
    <Button
      variant={imports.length === 0 ? 'primary' : 'default'}
      icon={Plus}
      onPress={() => navigate({ screen: 'imports', slug, edit: '' })}
    >
      New import
    </Button>
  );
  if (imports.length === 0) {
    return (
      <EmptyState
        icon={CloudDownload}
        title="Bring in data from elsewhere"
        description="An import fetches rows from a CSV or JSON address, a REST API, a database or another table, by hand or on a schedule."
      >
        {add}
      </EmptyState>
    );
  }
  return (
    <PageBody>
      {unacceptedHosts.length > 0 && <Consent slug={slug} hosts={unacceptedHosts} />}
      <Row>
        <p className="muted">Each fetch is kept in the lake, so these tables can be rebuilt offline.</p>
        <Spacer />
        {add}
      </Row>
      {imports.map((status) => (
        <ImportCard key={status.id} slug={slug} status={status} />
      ))}
    </PageBody>
  );
}

export function ImportsScreen({ slug, edit }: Routes['imports']) {
  const list = useQuery('imports.list', { slug }, ['imports.changed', 'pipeline.changed', ...RUN_EVENTS]);
  if (edit !== undefined) return <ImportEditor slug={slug} id={edit || undefined} />;
  return <Loaded query={list}>{(data) => <Imports slug={slug} {...data} />}</Loaded>;
}

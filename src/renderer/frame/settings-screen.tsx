import { useLake } from '../api/lake-store.ts';
import { PageBody, PageHeader } from '../ui/layout.tsx';
import { PaneBoundary } from '../ui/pane-boundary.tsx';
import { SETTINGS } from './registry.ts';

export function SettingsScreen() {
  const version = useLake(({ info }) => info?.version);
  return (
    <>
      <PageHeader title="Settings" detail={`Tarn ${version}`} />
      <PageBody width="sm">
        {SETTINGS.map((Section, index) => (
          <PaneBoundary key={index}>
            <Section />
          </PaneBoundary>
        ))}
      </PageBody>
    </>
  );
}

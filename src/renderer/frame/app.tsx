import { refreshLake, useLake } from '../api/lake-store.ts';
import { DropTarget } from '../features/add-files/drop-target.tsx';
import { useRoute } from '../navigation/navigate.ts';
import { OpenDialogs } from '../ui/dialog.tsx';
import { Skeleton } from '../ui/loading.tsx';
import { PaneBoundary, PaneFailure } from '../ui/pane-boundary.tsx';
import { Toasts } from '../ui/toast.tsx';
import styles from './app.module.css';
import { useFrameCommands } from './frame-commands.tsx';
import { Notices } from './notices.tsx';
import { RoutedScreen } from './routed-screen.tsx';
import { Sidebar } from './sidebar.tsx';

export function App() {
  const route = useRoute();
  const info = useLake((lake) => lake.info);
  const problem = useLake((lake) => lake.problem);
  useFrameCommands();
  // The frame is drawn anew for the lake, so drawing it before would only hold up the first screen.
  if (!info && !problem) return <Skeleton />;

  return (
    // Nothing of one lake's screens carries over to another's.
    <div key={info?.path} className={styles.app}>
      <PaneBoundary>
        <Sidebar />
      </PaneBoundary>
      <main className={styles.main}>
        <Notices />
        <PaneBoundary>
          {info && <RoutedScreen route={route} />}
          {!info && problem && <PaneFailure problem={problem} onRetry={refreshLake} />}
        </PaneBoundary>
      </main>
      <DropTarget />
      <OpenDialogs />
      <Toasts />
    </div>
  );
}

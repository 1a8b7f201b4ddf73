import { PanelLeft, Plus, Search } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Dialog, Modal, ModalOverlay } from 'react-aria-components';
import { useLake } from '../api/lake-store.ts';
import { runCommand, useCommands } from '../commands/commands.ts';
import type { SidebarLink } from '../features/feature.ts';
import { Link } from '../navigation/link.tsx';
import { navigate, useRoute } from '../navigation/navigate.ts';
import { IconButton } from '../ui/button.tsx';
import { Spacer } from '../ui/layout.tsx';
import logo from '../ui/logo.svg';
import { useIsNarrow } from '../ui/media-query.ts';
import { Shortcut } from '../ui/shortcut.tsx';
import { OPEN_PALETTE, SETTINGS_LINK } from './frame-commands.tsx';
import { LINKS } from './registry.ts';
import { SidebarPipeline } from './sidebar-pipeline.tsx';
import styles from './sidebar.module.css';

const TOGGLE_KEYS = 'Mod+B';

function LinkRow({ link: { route, label, icon: Icon } }: { link: SidebarLink }) {
  const isCurrent = useRoute(({ screen }) => screen === route.screen);
  return (
    <Link to={route} className={styles.row} aria-current={isCurrent && 'page'}>
      <Icon />
      {label}
    </Link>
  );
}

function Unfolded({ onFold }: { onFold: () => void }) {
  const pipelines = useLake((lake) => lake.pipelines);
  return (
    <nav aria-label="Lake" className={styles.sidebar}>
      <div className={styles.brand}>
        <img src={logo} alt="" />
        Tarn
        <Spacer />
        <IconButton icon={PanelLeft} label="Hide the sidebar" shortcut={TOGGLE_KEYS} onPress={onFold} />
      </div>
      <button type="button" className={styles.row} onClick={OPEN_PALETTE.run}>
        <Search />
        Search
        <Spacer />
        <Shortcut keys="Mod+K" />
      </button>
      {LINKS.map((link) => (
        <LinkRow key={link.label} link={link} />
      ))}
      <div className={styles.heading}>
        Pipelines
        <IconButton icon={Plus} size="sm" label="New pipeline" onPress={() => runCommand('pipeline.new')} />
      </div>
      <ul className={styles.pipelines}>
        {pipelines.map((pipeline) => (
          <SidebarPipeline key={pipeline.slug} pipeline={pipeline} />
        ))}
      </ul>
      <LinkRow link={SETTINGS_LINK} />
    </nav>
  );
}

function RailButton({ link: { route, ...look } }: { link: SidebarLink }) {
  return <IconButton {...look} onPress={() => navigate(route)} />;
}

function Rail({ onUnfold }: { onUnfold: () => void }) {
  return (
    <nav aria-label="Lake" className={styles.rail}>
      <IconButton icon={PanelLeft} label="Show the sidebar" shortcut={TOGGLE_KEYS} onPress={onUnfold} />
      <IconButton icon={Search} label="Search" shortcut={OPEN_PALETTE.shortcut} onPress={OPEN_PALETTE.run} />
      {LINKS.map((link) => (
        <RailButton key={link.label} link={link} />
      ))}
      <Spacer />
      <RailButton link={SETTINGS_LINK} />
    </nav>
  );
}

/** In a narrow window it is a rail, and opens over the screen until something is chosen. */
export function Sidebar() {
  const isNarrow = useIsNarrow();
  const [isFolded, setFolded] = useState(false);
  const [isOverScreen, setOverScreen] = useState(false);
  const toggle = () => (isNarrow ? setOverScreen(!isOverScreen) : setFolded(!isFolded));
  useEffect(() => useRoute.subscribe(() => setOverScreen(false)), []);
  useCommands([
    {
      id: 'sidebar.toggle',
      group: 'Commands',
      title: 'Show or hide the sidebar',
      icon: PanelLeft,
      shortcut: TOGGLE_KEYS,
      run: toggle,
    },
  ]);

  if (!isNarrow && !isFolded) return <Unfolded onFold={toggle} />;
  return (
    <>
      <Rail onUnfold={toggle} />
      <ModalOverlay
        isOpen={isNarrow && isOverScreen}
        isDismissable
        onOpenChange={setOverScreen}
        className={styles.backdrop}
      >
        <Modal className={styles.drawer}>
          <Dialog aria-label="Sidebar">
            <Unfolded onFold={toggle} />
          </Dialog>
        </Modal>
      </ModalOverlay>
    </>
  );
}

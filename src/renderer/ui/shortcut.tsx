import styles from './badge.module.css';

export const IS_MAC = navigator.userAgent.includes('Mac');

const KEY_LABELS: Record<string, string> = IS_MAC
  ? { Mod: '⌘', Shift: '⇧', Alt: '⌥', Enter: '↵' }
  : { Mod: 'Ctrl' };

/** Shows keys such as `Mod+K`, or `G R` for one after the other, as this system writes them. */
export function Shortcut({ keys }: { keys: string }) {
  return (
    <span className={styles.shortcut} aria-hidden>
      {keys.split(/[+ ]/).map((key, index) => (
        <kbd key={index}>{KEY_LABELS[key] ?? key}</kbd>
      ))}
    </span>
  );
}

import { subscribe } from '../api/client.ts';
import { navigate } from '../navigation/navigate.ts';
import { IS_MAC } from '../ui/shortcut.tsx';
import { currentCommands, runCommand } from './commands.ts';

/** A notification's command, followed by the run's id. */
const SHOW_RUN = 'show-run:';
const SEQUENCE_MILLISECONDS = 1500;

/** Where a plain key is typing, or finds an item by its first letter. */
const TAKES_KEYS = 'input, textarea, [contenteditable], [role=menu], [role=listbox], [aria-haspopup=listbox]';

/** A key press as commands name it: `Mod+Shift+K`. */
function chordOf({ key, metaKey, ctrlKey, altKey, shiftKey }: KeyboardEvent): string {
  const modifiers = [(IS_MAC ? metaKey : ctrlKey) && 'Mod', altKey && 'Alt', shiftKey && 'Shift'];
  return [...modifiers, key.length === 1 ? key.toUpperCase() : key].filter(Boolean).join('+');
}

let previous = { chord: '', at: 0 };

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.repeat || document.querySelector('[data-modal]')) return;
  const chord = chordOf(event);
  const isTyping = event.target instanceof Element && event.target.closest(TAKES_KEYS);
  if (isTyping && !chord.startsWith('Mod+')) return;

  const follows = event.timeStamp - previous.at < SEQUENCE_MILLISECONDS;
  const candidates = follows ? [`${previous.chord} ${chord}`, chord] : [chord];
  previous = { chord, at: event.timeStamp };
  const command = currentCommands().find(({ shortcut }) => shortcut && candidates.includes(shortcut));
  if (!command) return;
  event.preventDefault();
  event.stopPropagation();
  runCommand(command.id);
}

/** Runs commands from the keyboard and from the desktop's own menus. */
export function listenForCommands(): void {
  // Controls swallow keys, so shortcuts come first, except in a code editor, whose own keys do.
  const isInEditor = ({ target }: Event) => target instanceof HTMLElement && target.isContentEditable;
  addEventListener('keydown', (event) => !isInEditor(event) && runShortcut(event), { capture: true });
  addEventListener('keydown', (event) => isInEditor(event) && runShortcut(event));
  subscribe('host.command', ({ id }) => {
    if (id.startsWith(SHOW_RUN)) navigate({ screen: 'run', id: id.slice(SHOW_RUN.length) });
    else runCommand(id);
  });
}

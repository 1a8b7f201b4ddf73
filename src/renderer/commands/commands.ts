import { useEffect, useId } from 'react';
import type { Action } from '../ui/menu.tsx';
import { attempt } from '../ui/toast.tsx';

/** Something that the palette lists, and that a shortcut or a native menu item can run by its id. */
export interface Command extends Action {
  /** The palette's heading for it. */
  group?: string;
  /** Quiet text after the title, which the palette searches too. */
  detail?: string;
}

const offered = new Map<string, readonly Command[]>();

/** Offers commands for as long as the component is shown. */
export function useCommands(commands: readonly Command[]): void {
  const owner = useId();
  useEffect(() => void offered.set(owner, commands));
  useEffect(() => () => void offered.delete(owner), [owner]);
}

/** A screen's commands come before the frame's, so its shortcuts win. */
export function currentCommands(): Command[] {
  const all = [...offered.values()].flat();
  return [...all.filter(({ group }) => !group), ...all.filter(({ group }) => group)];
}

export function runCommand(id: string): void {
  const command = currentCommands().find((candidate) => candidate.id === id);
  if (command) void attempt(command.run);
}

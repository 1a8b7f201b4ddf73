import { dialog } from 'electron';
import { toProblem } from '../../shared/problem.ts';
import { prepareFirstStart } from '../service/lake/first-start.ts';
import { checkLake } from '../service/lake/lake-folder.ts';
import { absoluteLake, defaultLake } from '../service/lake/location.ts';
import { Service } from '../service/service.ts';
import { desktopHost } from './dialogs.ts';
import { readPreferences, remember } from './preferences.ts';

const BUTTONS = ['Choose a Folder…', 'Try Again', 'Quit'] as const;

/**
 * Opens the lake that TARN_LAKE names, else the one last chosen, else the default. While that cannot be done it
 * asks the user; undefined means that they chose to quit.
 */
export async function openFirstLake(): Promise<Service | undefined> {
  const remembered = process.env.TARN_LAKE ? undefined : readPreferences().lake;
  let chosen: string | undefined;
  for (;;) {
    try {
      const lake = absoluteLake(chosen ?? remembered ?? defaultLake());
      // A remembered lake that is gone may be on an unplugged disk: an empty one must not take its place.
      if (remembered && !chosen) checkLake(lake);
      prepareFirstStart(lake);
      const service = new Service(lake, { host: desktopHost });
      if (chosen) remember({ lake });
      return service;
    } catch (error) {
      const detail = toProblem(error).message;
      const { response } = await dialog.showMessageBox({
        type: 'error',
        message: 'Tarn cannot open its lake.',
        detail,
        buttons: [...BUTTONS],
        cancelId: BUTTONS.indexOf('Quit'),
      });
      if (BUTTONS[response] === 'Quit') return undefined;
      if (BUTTONS[response] === 'Choose a Folder…') chosen = (await desktopHost.pick('folder')) ?? chosen;
    }
  }
}

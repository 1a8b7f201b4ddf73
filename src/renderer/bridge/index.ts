import type { Bridge } from '../../shared/api/contract.ts';
import { createHttpBridge } from './http-bridge.ts';

declare global {
  interface Window {
    /** Set by Electron's preload. */
    tarn?: Bridge<File>;
  }
}

export const bridge: Bridge<File> = window.tarn ?? createHttpBridge();

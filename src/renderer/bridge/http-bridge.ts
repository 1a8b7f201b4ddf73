import type { ApiEvent, Bridge, Reply } from '../../shared/api/contract.ts';
import { fromWire, toWire } from '../../shared/api/wire.ts';
import { CANCELLED, type Problem, ProblemError, toProblem } from '../../shared/problem.ts';

const DISCONNECTED: Problem = {
  code: 'disconnected',
  message: 'Tarn is no longer running.',
  hint: 'Start "tarn serve" again, and open the address that it prints.',
};

/** The bridge in a browser, where `tarn serve` is on the other side. */
export function createHttpBridge(): Bridge<File> {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  const address = (route: string, query = {}) => `/api/${route}?${new URLSearchParams({ ...query, token })}`;
  const calls = new Map<string, AbortController>();
  const events = new EventSource(address('events'));
  // Calls wait for the stream, so that no event can fall between an answer and the first listening.
  const listening = new Promise((resolve) => (events.onopen = events.onerror = resolve));

  async function post(url: string, body: BodyInit, signal?: AbortSignal): Promise<Response> {
    const response = await fetch(url, { method: 'POST', body, signal }).catch(() => undefined);
    if (!response || response.status === 401) throw new ProblemError(DISCONNECTED);
    if (!response.ok) throw new ProblemError({ code: 'refused', message: await response.text() });
    return response;
  }

  return {
    async call(callId, name, params) {
      const caller = new AbortController();
      calls.set(callId, caller);
      try {
        await listening;
        const response = await post(address('call', { name }), toWire(params), caller.signal);
        return fromWire(await response.arrayBuffer()) as Reply;
      } catch (error) {
        return { ok: false, problem: caller.signal.aborted ? CANCELLED : toProblem(error) };
      } finally {
        calls.delete(callId);
      }
    },

    cancel: (callId) => calls.get(callId)?.abort(),

    subscribe(listener) {
      const receive = ({ data }: MessageEvent<string>) => listener(JSON.parse(data) as ApiEvent);
      let connected = true;
      const report = ({ type }: Event) => {
        if (connected === (type === 'open')) return;
        connected = !connected;
        listener({ name: 'connection.changed', data: { connected } });
      };
      const subscription = new AbortController();
      events.addEventListener('message', receive, subscription);
      events.addEventListener('open', report, subscription);
      events.addEventListener('error', report, subscription);
      return () => subscription.abort();
    },

    pathOf: async (file) => (await post(address('upload', { name: file.name }), file)).text(),

    async save({ id, name }) {
      Object.assign(document.createElement('a'), {
        href: address('download', { id }),
        download: name,
      }).click();
    },
  };
}

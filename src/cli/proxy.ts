import * as l10n from '@vscode/l10n';
import type * as undici from 'undici';

export const proxyFromEnvironment = () =>
  process.env.https_proxy?.trim() || process.env.HTTPS_PROXY?.trim() || undefined;

/** Node's own `fetch` ignores a proxy. Nothing, when none is set. */
export function fetchThroughProxy(): typeof fetch | undefined {
  const named = proxyFromEnvironment();
  if (named === undefined) return undefined;
  // Like curl, take `proxy.example:8080` for an HTTP proxy.
  const httpsProxy = named.includes('://') ? named : `http://${named}`;
  let dispatcher: undici.Dispatcher | undefined;
  return async (address, init) => {
    // The value may hold a password, so the message leaves it out.
    if (!URL.canParse(httpsProxy) || !/^https?:/i.test(httpsProxy))
      throw new Error(l10n.t('HTTPS_PROXY is not the address of an HTTP proxy, such as http://proxy.example:8080.'));
    // It is CommonJS, so a bundle has it under `default` alone.
    const { EnvHttpProxyAgent, fetch: send } = (await import('undici')).default as unknown as typeof undici;
    dispatcher ??= new EnvHttpProxyAgent({ httpsProxy, httpProxy: httpsProxy });
    // This copy of undici does not know the `FormData` of Node's own.
    const request = new Request(address, init);
    const { url, method, headers, redirect } = request;
    const body = request.body && (await request.arrayBuffer());
    return send(url, { method, headers: [...headers], body, redirect, signal: init?.signal, dispatcher });
  };
}

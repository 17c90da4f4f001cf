export const V3_HOST = 'v3.velog.io';
export const V2_HOST = 'v2.velog.io';
export const CDN_HOST = 'velog.velcdn.com';
export const VELOG_HOSTS = [V3_HOST, V2_HOST, CDN_HOST];

/** No name server knows this name, so an answer proves that a client goes through the proxy. */
export const PROBE_HOST = 'probe.invalid';

export const UPLOAD_PATH = '/api/files/v3/upload';

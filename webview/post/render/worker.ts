import { render } from './render';

addEventListener('message', ({ data }: MessageEvent<string>) => {
  try {
    postMessage({ html: render(data) });
  } catch (error) {
    postMessage({ failure: String(error) });
  }
});

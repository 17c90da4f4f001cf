// The entry of the decoding thread, which is a bundle of its own. The build copies the codecs beside it.
import { fileURLToPath } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { convertRaster, type Raster } from '../images/convert/convert';
import { codecsAt } from './codecs';

const codecs = codecsAt((name) => fileURLToPath(new URL(name, import.meta.url)));

parentPort?.postMessage(await convertRaster(workerData as Raster, codecs));

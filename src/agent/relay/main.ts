// The program that the MCP definition names. Its one argument is the folder of its workspace's window addresses.
import { createInterface } from 'node:readline';
import type { Message } from './connection';
import { Relay } from './relay';

const write = (message: object) => process.stdout.write(`${JSON.stringify(message)}\n`);
const relay = new Relay(process.argv[2] ?? '', write);
const end = () => void relay.close().finally(() => process.exit());

createInterface({ input: process.stdin })
  .on('line', (line) => {
    const receive = async () => line.trim() && relay.receive(JSON.parse(line) as Message);
    receive().catch(() => write({ jsonrpc: '2.0', id: null, error: { code: -32700, message: 'Parse error.' } }));
  })
  .on('close', end);
process.on('SIGTERM', end);
process.stdout.on('error', end);

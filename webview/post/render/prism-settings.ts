// Prism reads this as it loads. Without it, it would answer the worker's messages itself.
Object.assign(globalThis, { Prism: { manual: true, disableWorkerMessageHandler: true } });

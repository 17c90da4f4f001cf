import fc from 'fast-check';

// A property that fails must fail again.
fc.configureGlobal({ seed: Number(process.env.VELOG_SEED ?? 1) });

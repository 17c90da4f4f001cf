import * as z from 'zod/mini';

// zod decides as each schema is defined whether to compile it, so this is imported before any of them.
z.config({ jitless: true });

// Should the program ever go around its proxy, this keeps it from looking for the real Velog.
require('node:dns').lookup = (host, options, done) => (done ?? options)(new Error(`A test may not look up ${host}.`));

const NAMES = {
  400: 'bad request',
  401: 'unauthorized',
  403: 'forbidden',
  404: 'not found',
  // Velog's own spelling.
  409: 'confilct',
  429: 'Too many requests',
};

/** An error that Velog raises on purpose. Any other is answered with 500. */
export class Refusal extends Error {
  constructor(
    readonly status: keyof typeof NAMES,
    message: string,
  ) {
    super(message);
    this.name = NAMES[status];
  }
}

export class DatabaseError extends Error {
  override name = 'DatabaseError';

  constructor(reason: string) {
    super(`The database refused the statement: ${reason}`);
  }
}

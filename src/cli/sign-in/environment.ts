/** An unset secret in CI, and an unfilled field in a client's settings, come as an empty value. */
export const tokenFromEnvironment = () => process.env.VELOG_REFRESH_TOKEN?.trim() || undefined;

// The versions that Velog uses come without types.
declare module 'remark-breaks' {
  export default function plugin(): void;
}
declare module 'remark-math' {
  export default function plugin(): void;
}
declare module 'remark-slug' {
  export default function plugin(): void;
}
declare module 'remark-rehype' {
  export default function plugin(options: { allowDangerousHtml: boolean }): void;
}
declare module 'rehype-raw' {
  export default function plugin(): void;
}
declare module 'rehype-stringify' {
  export default function plugin(): void;
}
declare module 'prismjs/components/*';

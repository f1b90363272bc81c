// What web/build/page.js provides to the page's code.

declare module 'leastwise:engine' {
  export function workerScript(): string;
  /** Runs the engine on this thread. */
  export function serveHere(port: MessagePort): void;
}

declare module '*.css' {
  const styles: import('lit').CSSResult;
  export default styles;
}

declare module '*.csv' {
  const text: string;
  export default text;
}

// What web/build/page.js provides to the page's code.

declare module 'leastwise:engine' {
  /** The whole engine inside one function, whose source text is also the worker's script. */
  export default function loadEngine(): { serve(port: MessagePort): void };
}

declare module '*.css' {
  const styles: import('lit').CSSResult;
  export default styles;
}

declare module '*.csv' {
  const text: string;
  export default text;
}

import type { ComponentChildren } from "preact";

const Splash = ({ children }: { children: ComponentChildren }) => (
  <div class="loading">
    <img src="icon.svg" alt="" width="48" height="48" />
    <h1>doomfire studio</h1>
    {children}
  </div>
);

export const Loading = ({ share }: { share: number }) => (
  <Splash>
    <progress aria-label="Loading" value={share} />
    <p>It runs in your browser, and uploads nothing.</p>
  </Splash>
);

export const Failure = ({ message }: { message: string }) => (
  <Splash>
    <p role="alert">The studio could not start: {message}</p>
  </Splash>
);

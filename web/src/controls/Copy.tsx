import { useSignal } from "@preact/signals";

import { notice } from "../state/actions.ts";
import { Icon } from "./Icon.tsx";

interface Props {
  text: string;
  what: string;
  label?: string;
  /** What to tell the user once it is copied. */
  remark?: string;
}

export function Copy({ text, what, label = "Copy", remark }: Props) {
  const copied = useSignal<string>();
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      [copied.value, notice.value] = [text, remark];
    } catch {
      notice.value = `The browser would not copy. Select the ${what}, and copy that.`;
    }
  }
  const isCopied = copied.value === text;
  return (
    <button aria-label={`${isCopied ? "Copied" : "Copy"} the ${what}`} onClick={copy}>
      <Icon name={isCopied ? "check" : "copy"} /> {isCopied ? "Copied" : label}
    </button>
  );
}

import { Copy } from "../controls/Copy.tsx";
import { view } from "../state/results.ts";

export function Share() {
  const { fragment = location.hash.slice(1), lacks = [] } = view.value?.link ?? {};
  const remark = lacks.length ? `A link carries no files. Send ${lacks.join(", ")} along with it.` : undefined;
  return <Copy text={new URL(`#${fragment}`, location.href).href} what="link" label="Link" remark={remark} />;
}

import { call, pathOf, type Study } from "./api.ts";
import { useAction } from "./hooks.ts";
import { Card, linkTo, Problem } from "./parts.tsx";

/** Offers a new study of the same file, for what this one no longer allows. */
export function OfferCopy({ study, title, reason }: { study: Study; title: string; reason: string }) {
  const action = useAction();
  const copy = async () => {
    location.hash = linkTo(await call<Study>("POST", pathOf(study, "/copy")), "columns");
  };
  return (
    <Card title={title} lead={reason}>
      <Problem message={action.error} />
      <button type="button" class="primary" disabled={action.busy} onClick={() => action.run(copy)}>
        Make a copy
      </button>
    </Card>
  );
}

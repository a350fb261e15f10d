import { plural } from "../base/wording.ts";
import { call, pathOf, type Study } from "./api.ts";
import { useAction } from "./hooks.ts";
import { Card, dateAndTime, linkTo, Problem, type StepProps } from "./parts.tsx";

export const copyNote = ({ copyOf, createdAt }: Study) =>
  copyOf && `The posts that ${copyOf} held on ${dateAndTime(createdAt)}`;

/** A sample has to be drawn from a fixed set of posts. */
export function OfferCopy({ study, results }: StepProps) {
  const action = useAction();
  const copy = async () => {
    const made = await call<Study>("POST", pathOf(study, "/copy"));
    await call("PUT", pathOf(made, "/analysis"), made.settings);
    location.hash = linkTo(made, "label");
  };
  return (
    <Card
      title="This file is still growing"
      lead={`A sample has to be drawn from a fixed set of posts. A copy holds the ${plural(results.scored, "post")} so far and your settings, and does not grow.`}
    >
      <Problem message={action.error} />
      <button type="button" class="primary" disabled={action.busy} onClick={() => action.run(copy)}>
        Make a copy
      </button>
    </Card>
  );
}

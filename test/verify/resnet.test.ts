import { it } from "vitest";
import { RESNET_50 } from "../../src/encoders/resnet.ts";
import { expectResnetParity } from "../support/resnet-parity.ts";

it("ResNet-50 matches PyTorch", async () => {
  console.log("largest gap", await expectResnetParity(RESNET_50, "resnet-50.json"));
});

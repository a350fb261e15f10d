import { expect, it } from "vitest";
import { encoderFixture } from "../../test/support/encoder-parity.ts";
import { expectResnetParity } from "../../test/support/resnet-parity.ts";
import { openResnet } from "./resnet.ts";

const tiny = encoderFixture("tiny-resnet");

it("matches PyTorch", () => expectResnetParity(tiny, "tiny-resnet/expected.json"));

it("refuses another kind of network, and weights that have changed", async () => {
  await expect(openResnet(encoderFixture("tiny-bert"))).rejects.toThrow("is not a ResNet");
  await expect(openResnet({ name: tiny, hash: "0" })).rejects.toThrow("has changed");
});

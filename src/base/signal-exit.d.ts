declare module "signal-exit" {
  const signalExit: { unload(): void };
  export default signalExit;
}

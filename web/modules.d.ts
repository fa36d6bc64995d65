/** Types of the imports that have none that serve. */

/** See `packed.ts`. */
declare module "*?xz" {
  const address: string;
  export default address;
}

declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}

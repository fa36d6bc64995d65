/** Types of the imports that have none that serve. */

declare module "selenium-webdriver/remote/index.js" {
  export * from "selenium-webdriver/remote";
}

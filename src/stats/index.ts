// directedness/stats: the procedures that are of use alone. Each is a promise to users.
export {
  anytimeTest,
  directednessTest,
  type AnytimeTest,
  type DirectednessTest,
  type RevisionTable,
} from "./public/revision-tests.js";
export {
  clopperPearson,
  holm,
  mcnemarTest,
  signFlipTest,
  type SignFlipOptions,
} from "./public/general-tests.js";
export type { SignFlipTest } from "./sign-flip.js";
